op: sum_of_squares
summary: The sum of x² over some axes, or over all.
names: {onnx: ReduceSumSquare}
params:
  axis: [-1, 0, [0, -1], null]
  keepdims: [false, true]
  shape: [[3, 67], [2, 3, 4, 5]]
let:
  axes: tuple(axis) if isinstance(axis, list) else axis
inputs:
  x: {shape: shape}
reference: np.sum(x * x, axes, keepdims=keepdims)
