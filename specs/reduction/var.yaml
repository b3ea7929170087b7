op: var
summary: The sum of squared deviations from the mean, over the count less ddof.
names: {aten: var, array_api: var}
params:
  axis: [-1, 0, [0, -1], null]
  keepdims: [false, true]
  ddof: [0, 1]
  shape: [[3, 67], [2, 3, 4, 5]]
let:
  axes: tuple(axis) if isinstance(axis, list) else axis
dtypes: [floats, complex]
inputs:
  x: {shape: shape}
reference: np.var(x, axes, ddof=ddof, keepdims=keepdims)
