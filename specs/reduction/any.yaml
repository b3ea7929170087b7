op: any
summary: Whether some element is true, over some axes or over all.
names: {aten: any, array_api: any}
params:
  axis: [-1, 0, [0, -1], null]
  keepdims: [false, true]
  shape: [[19, 5], [2, 3, 4, 5]]
let:
  axes: tuple(axis) if isinstance(axis, list) else axis
dtypes: [bool]
inputs:
  # Few are true, so that both results occur.
  x: {shape: shape, value: "x & np.roll(x, 1) & np.roll(x, 2)"}
reference: np.any(x, axes, keepdims=keepdims)
