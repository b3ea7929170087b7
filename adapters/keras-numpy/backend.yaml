name: keras-numpy
summary: Keras's bindings on its NumPy engine, which has no derivatives.
extends: arrays
adapter: ../keras/adapter.py
provides: [keras, call_layer]
bindings_of: keras
# The engine calls JAX for convolutions and pools.
extra: keras,jax
extra_modules: [keras, jax]
requirements: [keras==3.16.*, jax==0.10.*]
# By default Keras narrows 64-bit results on this engine.
dtypes: [float32, float16]
known: known.yaml
known_from:
  keras:
    - cross-multiplies-in-half
    - losses-cast-class-indices-to-float
    - mean-of-nothing-is-not-nan
    - negative-index-counts-from-end
    - oversized-window-gives-empty-output
    - python-scalar-takes-the-tensor-dtype
    - rms-norm-gives-a-scalar-an-axis
  keras-torch: [channels-first-blocks-come-in-another-order, istft-ignores-nola, top-k-beyond-the-axis]
unsupported:
  - reason: NumPy has no factorisation in this dtype, and JAX no complex type
    dtypes: [float16]
    error: unsupported in linalg|complex does not accept dtype float16
reads_env: [KERAS_X64_MODE, KERAS_NNX_ENABLED, KERAS_USE_*]
env:
  KERAS_BACKEND: numpy
  KERAS_HOME: /dev/null
  JAX_PLATFORMS: cpu
