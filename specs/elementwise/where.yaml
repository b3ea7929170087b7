op: where
summary: a where the condition holds, and b elsewhere.
names: {aten: where, array_api: where, onnx: Where}
blocks:
  sizes:
    - {shape_a: [3, 67], shape_b: [3, 67]}
    - {shape_a: [2, 3, 4, 5], shape_b: [1, 3, 1, 5]}
dtypes: [floats, complex, integers, bool]
inputs:
  condition: {shape: shape_a, dtype: bool}
  a: {shape: shape_a}
  b: {shape: shape_b}
reference: np.where(condition, a, b)
