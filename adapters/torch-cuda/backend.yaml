name: torch-cuda
summary: PyTorch, eager, on an NVIDIA GPU, with TF32 off.
extends: torch
needs_gpu: true
options: {device: cuda}
unsupported:
  - reason: cuFFT lacks this dtype, or has it for powers of two only
    dtypes: [float16, bfloat16]
    error: cuFFT doesn't support tensor of type|cuFFT only supports dimensions whose sizes are powers of two
