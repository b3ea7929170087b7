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
  abs: kernels.absolute(x)
  cosh: kernels.cosh(x)
  sigmoid: kernels.sigmoid(x)
  hard_sigmoid: kernels.hard_sigmoid(x, slope)
  clipped_relu: kernels.clipped_relu(x, max_value)
  add: kernels.add(scalar_a if a is None else a, scalar_b if b is None else b)
  sub: kernels.sub(scalar_a if a is None else a, scalar_b if b is None else b)
  mul: kernels.mul(scalar_a if a is None else a, scalar_b if b is None else b)
  div: kernels.div(scalar_a if a is None else a, scalar_b if b is None else b)
  scalar_affine: kernels.scalar_affine(x, scale, offset)
  axiswise_scale: kernels.axiswise_scale(x, w, axis)
  axiswise_bias: kernels.axiswise_bias(x, b, axis)
  flatten: kernels.flatten(x, axis)
  reshape: kernels.reshape(x, new_shape)
  squeeze: kernels.squeeze(x, axis)
  transpose: kernels.transpose(x, axes)
  fliplr: kernels.fliplr(x)
  repeat_vector: kernels.repeat_vector(x, repeats)
  get_item: kernels.get_item(x, key)
