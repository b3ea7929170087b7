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
known_from:
  keras:
    - kl-divergence-clips-probabilities
    - kl-divergence-derivatives-overflow-in-half
    - loss-sums-overflow-in-half
    - losses-cast-class-indices-to-float
    - mean-of-nothing-is-not-nan
    - negative-index-counts-from-end
    - prelu-slope-at-zero-is-zero
    - python-scalar-takes-the-tensor-dtype
    - repeated-indices-accumulate-in-half
    - rms-norm-gives-a-scalar-an-axis
  torch:
    - attention-turns-nan-query-into-zeros
    - causal-attention-scales-its-mask
    - convolution-filter-gradient-accumulates-in-half
    - cosh-overflows-early
    - cumprod-forward-over-forward-at-zero
    - det-has-no-derivative-at-singular-matrices
    - gelu-second-derivative-overflows
    - hardswish-overflows-before-dividing
    - inverse-hyperbolic-gradient-squares-x
    - jvp-through-lu-has-no-jvp
    - logaddexp-second-derivative-overflows
    - logsumexp-gradient-subtracts-rounded-result
    - mish-second-derivative-overflows
    - norm-forward-over-forward-is-wrong
    - pow-mixed-derivative-at-exponent-zero
    - pow-second-derivative-overflows
    - pow-slope-overflows-near-zero
    - prod-accumulates-in-half
    - product-derivatives-divide-by-x
    - recurrent-second-derivative-overflows-in-half
    - remainder-of-overflowing-quotient
unsupported:
  - reason: PyTorch has no factorisation or FFT in this dtype
    dtypes: [float16, bfloat16]
    error: Low precision dtypes not supported|MKL FFT doesn't support|Unsupported dtype|Expected both inputs to be Half
  - {reason: PyTorch's slices take no negative step, error: step must be greater than zero}
  - reason: on PyTorch, pad has fewer modes, and reflects only the trailing axes
    error: Unrecognised padding mode|Padding size . is not supported
reads_env: [KERAS_X64_MODE, KERAS_NNX_ENABLED, KERAS_USE_*]
env:
  KERAS_BACKEND: torch
  KERAS_HOME: /dev/null
  KERAS_TORCH_DEVICE: cpu
