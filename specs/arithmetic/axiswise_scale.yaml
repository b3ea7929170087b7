op: axiswise_scale
summary: x times a vector w that lies along one axis.
params:
  axis: [1, 0, -1]
  shape: [[2, 3, 4, 5], [3, 67], [4, 4, 4]]
let:
  along: "[-1 if i == axis % len(shape) else 1 for i in range(len(shape))]"
inputs:
  x: {shape: shape}
  w: {shape: ["shape[axis]"]}
reference: np.moveaxis(np.moveaxis(x, axis, -1) * w, -1, axis)
invalid:
  length_differs:
    inputs: {w: "w[1:]"}
