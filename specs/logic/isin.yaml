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
  # About half of them are elements of x, which random floats never are.
  values:
    shape: [count]
    value: np.where(values < np.resize(x, count), np.resize(x, count), values)
reference: np.any(x[..., None] == values, -1) != invert
# Few values may miss the neighbours of the ends, which a float cannot tell apart.
cases: [isin/count=12/int64/ends, isin/count=19/int64/ends]
