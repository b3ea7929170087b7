name: numpy
summary: The in-house kernels, on NumPy.
extends: arrays
default: true
imports: [opconform.kernels]
options: {autodiff: opconform.kernels.tape}
dtypes: [float64, float32, float16]
unsupported:
  - reason: the tape differentiates the in-house kernels only
    checks: [backward, double_backward, jvp]
    error: a tape tensor was passed to a function that is not an opconform kernel
bindings:
  conv2d:
    forward: |
      kernels.conv2d(x, w, b, stride, pad, dilation, groups, "cover_all" if cover_all else "floor", data_format)
    mixed: true
  tanh: kernels.tanh(x)
  elu: kernels.elu(x, alpha)
  leaky_relu: kernels.leaky_relu(x, slope)
  softmax: kernels.softmax(x, axis)
  embedding: kernels.embedding(w, indices)
  matmul: kernels.matmul(a, b, transpose_a, transpose_b)
