op: less
summary: Whether a is less than b.
names: {aten: lt, array_api: less, onnx: Less}
blocks:
  sizes:
    - {shape_a: [3, 67], shape_b: [3, 67]}
    - {shape_a: [2, 3, 4, 5], shape_b: [3, 1, 5]}
dtypes: [floats, integers]
inputs:
  a: {shape: shape_a}
  b: {shape: shape_b}
reference: a < b
