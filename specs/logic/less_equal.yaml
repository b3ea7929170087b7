op: less_equal
summary: Whether a is at most b.
names: {aten: le, array_api: less_equal, onnx: LessOrEqual}
blocks:
  sizes:
    - {shape_a: [3, 67], shape_b: [3, 67]}
    - {shape_a: [2, 3, 4, 5], shape_b: [3, 1, 5]}
dtypes: [floats, integers]
inputs:
  a: {shape: shape_a}
  b: {shape: shape_b}
reference: a <= b
