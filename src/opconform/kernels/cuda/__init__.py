"""The CUDA engine: its source, the code that launches it, and the two places where it can run."""
