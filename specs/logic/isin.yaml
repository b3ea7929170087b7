op: isin
summary: Whether each element of x is among the values.
names: {array_api: isin}
params:
  invert: [false, true]
  shape: [[3, 19], [2, 3, 4]]
  count: [5]
dtypes: [floats, integers]
inputs:
  x: {shape: shape}
  values: {shape: [count]}
reference: np.any(x[..., None] == values, -1) != invert
