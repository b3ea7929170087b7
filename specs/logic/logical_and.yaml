op: logical_and
summary: Whether both are true.
names: {aten: logical_and, array_api: logical_and, onnx: And}
blocks:
  sizes:
    - {shape_a: [3, 67], shape_b: [3, 67]}
    - {shape_a: [2, 3, 4, 5], shape_b: [3, 1, 5]}
dtypes: [bool]
inputs:
  a: {shape: shape_a}
  b: {shape: shape_b}
reference: np.logical_and(a, b)
