op: bitwise_or
summary: The bits of which either is set, in two's complement.
names: {aten: bitwise_or, array_api: bitwise_or, onnx: BitwiseOr}
blocks:
  sizes:
    - {shape_a: [3, 67], shape_b: [3, 67]}
    - {shape_a: [2, 3, 4, 5], shape_b: [3, 1, 5]}
dtypes: [integers]
inputs:
  a: {shape: shape_a}
  b: {shape: shape_b}
reference: a | b
