name: torch-cuda
summary: PyTorch, eager, on an NVIDIA GPU, with TF32 off.
extends: torch
needs_gpu: true
options: {device: cuda}
