op: logical_xor
summary: Whether just one is true.
names: {aten: logical_xor, array_api: logical_xor, onnx: Xor}
blocks:
  sizes:
    - {shape_a: [3, 67], shape_b: [3, 67]}
    - {shape_a: [2, 3, 4, 5], shape_b: [3, 1, 5]}
dtypes: [bool]
inputs:
  a: {shape: shape_a}
  b: {shape: shape_b}
reference: np.logical_xor(a, b)
