name: torch-deterministic
summary: PyTorch with deterministic algorithms only, and with new memory filled with NaN.
extends: torch
options: {deterministic: true}
