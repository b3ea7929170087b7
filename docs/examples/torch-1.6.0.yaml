name: torch-1.6.0
extends: torch
python: "3.8"
requirements: [torch==1.6.0, numpy<1.24]
dtypes: [float64, float32]
bindings:
  # These versions take a spectrum as pairs of real numbers.
  istft: |
    named = {"hann": torch.hann_window, "hamming": torch.hamming_window, "rectangular": torch.ones}[window]
    weights = named(window_size, dtype=real.dtype)
    return torch.istft(torch.stack([real, imag], -1), fft_size, hop, window_size, weights, center, length=length)
