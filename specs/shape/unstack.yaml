op: unstack
summary: The slices of x along an axis.
names: {array_api: unstack}
params:
  axis: [0, 1, -1]
  shape: [[3, 4], [2, 3, 4]]
fixed: [shape]
dtypes: [floats, complex, integers, bool]
inputs:
  x: {shape: shape}
reference: tuple(np.moveaxis(x, axis, 0))
