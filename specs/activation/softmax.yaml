op: softmax
summary: exp(x), normalised to sum to 1 along an axis.
names: {aten: _softmax, onnx: Softmax}
params:
  axis: [-1, 0, 1]
  shape: [[3, 67], [7], [2, 3, 4, 5]]
where: axis < len(shape)
inputs:
  x: {shape: shape}
reference: |
  e = np.exp(x - np.max(x, axis, keepdims=True))
  return e / np.sum(e, axis, keepdims=True)
