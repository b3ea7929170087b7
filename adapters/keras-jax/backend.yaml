name: keras-jax
summary: Keras's bindings on JAX, under jit.
extends: jax
adapter: ../keras/adapter.py
provides: [keras, jax, jnp, call_layer]
bindings_of: keras
extra: keras,jax
extra_modules: [keras, jax]
requirements: [keras==3.16.*, jax==0.10.*]
# By default Keras narrows 64-bit results on this engine.
dtypes: [float32, float16, bfloat16]
options: {x64: false}
known: known.yaml
reads_env: [KERAS_X64_MODE, KERAS_NNX_ENABLED, KERAS_USE_*]
env:
  KERAS_BACKEND: jax
  KERAS_HOME: /dev/null
