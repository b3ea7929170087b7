op: bitwise_not
summary: x with every bit flipped.
names: {aten: bitwise_not, array_api: bitwise_invert, onnx: BitwiseNot}
params:
  shape: [[3, 67], [2, 3, 4, 5]]
dtypes: [integers]
inputs:
  x: {shape: shape}
reference: ~x
outputs: [{overflow: wrap}]
