op: logsumexp
summary: The logarithm of the sum of exp(x) over some axes, or over all.
names: {onnx: ReduceLogSumExp}
params:
  axis: [-1, 0, [0, -1], null]
  keepdims: [false, true]
  shape: [[3, 67], [2, 3, 4, 5]]
let:
  axes: tuple(axis) if isinstance(axis, list) else axis
inputs:
  x: {shape: shape}
reference: ref.logsumexp(x, axes, keepdims)
