op: flip
summary: x in reverse order along some axes.
names: {aten: flip, array_api: flip}
params:
  axes: [[-1], [0], [0, 1]]
  shape: [[3, 67], [2, 3, 4, 5]]
dtypes: [floats, complex, integers, bool]
inputs:
  x: {shape: shape}
reference: np.flip(x, axes)
