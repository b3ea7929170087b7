name: keras-torch
summary: Keras's bindings on PyTorch, eager.
extends: torch
adapter: ../keras/adapter.py
provides: [keras, torch, F, call_layer]
bindings_of: keras
extra: keras,torch
extra_modules: [keras, torch]
requirements: [keras==3.16.*, torch==2.13.0]
# By default Keras narrows 64-bit results on this engine.
dtypes: [float32, float16, bfloat16]
known: known.yaml
reads_env: [KERAS_X64_MODE, KERAS_NNX_ENABLED, KERAS_USE_*]
env:
  KERAS_BACKEND: torch
  KERAS_HOME: /dev/null
  KERAS_TORCH_DEVICE: cpu
