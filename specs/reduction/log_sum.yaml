op: log_sum
summary: The logarithm of the sum over some axes, or over all.
names: {onnx: ReduceLogSum}
params:
  axis: [-1, 0, [0, -1], null]
  keepdims: [false, true]
  shape: [[3, 67], [2, 3, 4, 5]]
let:
  axes: tuple(axis) if isinstance(axis, list) else axis
inputs:
  x: {shape: shape, range: [0, .inf]}
reference: np.log(np.sum(x, axes, keepdims=keepdims))
