op: std
summary: The square root of the variance, whose divisor is the count less ddof.
names: {array_api: std}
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
reference: np.std(x, axes, ddof=ddof, keepdims=keepdims)
