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
known_from:
  jax:
    - atan2-gradient-squares-operands
    - atan2-second-derivative-leaves-range
    - attention-of-huge-scores-is-nan-under-jit
    - broadcast-gradient-accumulates-in-half
    - cross-multiplies-in-half
    - cumsum-accumulates-in-half
    - det-of-three-rows-cancels
    - div-gradient-squares-divisor
    - hypot-second-derivative-at-a-tie
    - indices-are-not-checked
    - inverse-hyperbolic-gradient-squares-x
    - istft-ignores-nola
    - istft-of-few-frames-is-cut-short
    - istft-reads-zero-overlap-as-default
    - mish-second-derivative-overflows
    - patches-spread-non-finite-values
    - pow-derivative-at-zero-is-nan
    - pow-second-derivative-overflows
    - pow-slope-overflows-near-zero
    - python-scalar-takes-the-tensor-dtype
    - repeated-indices-accumulate-in-half
    - resize-spreads-non-finite-values
    - squares-overflow-in-half
    - svd-second-derivative-adds-identity
    - tanh-gelu-gradient-overflows
    - trigamma-is-wrong-for-negative-x
  keras:
    - average-pooling-accumulates-in-half
    - kl-divergence-clips-probabilities
    - loss-sums-overflow-in-half
    - losses-cast-class-indices-to-float
    - mean-of-nothing-is-not-nan
    - oversized-window-gives-empty-output
    - prelu-slope-at-zero-is-zero
    - recurrent-second-derivative-overflows-in-half
    - rms-norm-gives-a-scalar-an-axis
  keras-numpy: [class-out-of-range-has-no-loss, reflection-may-exceed-the-signal]
  keras-torch: [channels-first-blocks-come-in-another-order, cosine-similarity-squares-in-half]
unsupported:
  - {reason: "under jit, the shape of a result cannot depend on values", error: The size argument of jnp.nonzero}
  - reason: JAX has no factorisation, FFT or attention in this dtype on the CPU
    dtypes: [float16, bfloat16]
    error: Unsupported dtype b?float16|precision 'F16_F16_F32' is not supported|complex does not accept dtype|RFFT input must be
reads_env: [KERAS_X64_MODE, KERAS_NNX_ENABLED, KERAS_USE_*]
env:
  KERAS_BACKEND: jax
  KERAS_HOME: /dev/null
