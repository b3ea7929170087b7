op: axiswise_bias
summary: x plus a vector b that lies along one axis.
params:
  axis: [1, 0, -1]
  shape: [[2, 3, 4, 5], [3, 67], [4, 4, 4]]
let:
  along: "[-1 if i == axis % len(shape) else 1 for i in range(len(shape))]"
inputs:
  x: {shape: shape}
  b: {shape: ["shape[axis]"]}
reference: np.moveaxis(np.moveaxis(x, axis, -1) + b, -1, axis)
invalid:
  length_differs:
    inputs: {b: "b[1:]"}
