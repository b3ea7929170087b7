op: logical_or
summary: Whether either is true.
names: {aten: logical_or, array_api: logical_or, onnx: Or}
blocks:
  sizes:
    - {shape_a: [3, 67], shape_b: [3, 67]}
    - {shape_a: [2, 3, 4, 5], shape_b: [3, 1, 5]}
dtypes: [bool]
inputs:
  a: {shape: shape_a}
  b: {shape: shape_b}
reference: np.logical_or(a, b)
