op: normalize
summary: x over its 2-norm or its 1-norm along an axis, or over eps if that is larger.
names: {onnx: LpNormalization}
params:
  p: [2, 1]
  axis: [-1, 0]
  eps: [0.001]
  shape: [[3, 67], [2, 3, 4, 5]]
fixed: [p, eps]
inputs:
  x: {shape: shape}
reference: |
  if p == 1:
      return x / np.maximum(np.sum(np.abs(x), axis, keepdims=True), eps)
  return x / np.sqrt(np.maximum(np.sum(x * x, axis, keepdims=True), eps**2))
