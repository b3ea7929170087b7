op: count_nonzero
summary: How many elements are not zero, over some axes or over all.
names: {array_api: count_nonzero}
params:
  axis: [-1, 0, [0, -1], null]
  shape: [[3, 67], [2, 3, 4, 5]]
let:
  axes: tuple(axis) if isinstance(axis, list) else axis
dtypes: [floats, integers, bool]
inputs:
  # About half are zero, which random floats never are.
  x:
    shape: shape
    value: np.where(x > np.roll(x, 1), x, np.zeros_like(x))
reference: np.sum(x != 0, axes)
