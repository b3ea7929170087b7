op: log_softmax
summary: x less the logarithm of the sum of exp(x) along an axis.
names: {aten: _log_softmax, onnx: LogSoftmax}
params:
  axis: [-1, 0, 1]
  shape: [[3, 67], [2, 3, 4, 5]]
inputs:
  x: {shape: shape}
reference: |
  shifted = x - np.max(x, axis, keepdims=True)
  return shifted - np.log(np.sum(np.exp(shifted), axis, keepdims=True))
