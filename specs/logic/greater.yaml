op: greater
summary: Whether a is greater than b.
names: {aten: gt, array_api: greater, onnx: Greater}
blocks:
  sizes:
    - {shape_a: [3, 67], shape_b: [3, 67]}
    - {shape_a: [2, 3, 4, 5], shape_b: [3, 1, 5]}
dtypes: [floats, integers]
inputs:
  a: {shape: shape_a}
  b: {shape: shape_b}
reference: a > b
