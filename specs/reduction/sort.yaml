op: sort
summary: The elements in order along an axis, and where each came from. NaN counts as the largest.
names: {aten: sort, array_api: [argsort, sort]}
params:
  axis: [-1, 0]
  descending: [false, true]
  shape: [[3, 19], [2, 3, 4, 5]]
dtypes: [floats, integers]
inputs:
  x: {shape: shape}
reference: |
  indices = np.argsort(x, axis)
  indices = np.flip(indices, axis) if descending else indices
  return np.take_along_axis(x, indices, axis), indices
