op: bitwise_and
summary: The bits of which both are set, in two's complement.
names: {aten: bitwise_and, array_api: bitwise_and, onnx: BitwiseAnd}
blocks:
  sizes:
    - {shape_a: [3, 67], shape_b: [3, 67]}
    - {shape_a: [2, 3, 4, 5], shape_b: [3, 1, 5]}
dtypes: [integers]
inputs:
  a: {shape: shape_a}
  b: {shape: shape_b}
reference: a & b
