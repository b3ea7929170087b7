name: cupy
summary: The in-house kernels on a GPU, with their own CUDA source, and cuBLAS and cuFFT through CuPy.
extends: numpy
default: true
needs_gpu: true
extra: cupy
options: {array_module: cupy}
requirements: ["cupy-cuda13x[ctk]==14.*"]
reads_env: [CUPY_TF32, CUPY_ACCELERATORS]
# TF32 keeps 10 bits, and would fail float32.
env: {CUPY_TF32: "0"}
