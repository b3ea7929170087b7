op: nonzero
summary: The indices of the elements that are not zero, one row for each.
names: {aten: nonzero, array_api: nonzero, onnx: NonZero}
params:
  shape: [[3, 19], [2, 3, 4]]
dtypes: [floats, integers, bool]
inputs:
  # About half are zero, which random floats never are.
  x:
    shape: shape
    value: np.where(x > np.roll(x, 1), x, np.zeros_like(x))
reference: np.argwhere(x != 0)
