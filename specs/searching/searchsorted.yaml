op: searchsorted
summary: "Where each value would go in a sorted vector: before its equals, or after them."
names: {array_api: searchsorted}
params:
  side: [left, right]
  size: [19]
  shape: [[7], [3, 5]]
dtypes: [floats, integers]
inputs:
  x: {shape: [size], range: [-.inf, .inf], value: np.sort(x)}
  values: {shape: shape, range: [-.inf, .inf]}
reference: np.sum(x < values[..., None] if side == "left" else x <= values[..., None], -1)
