op: negative
summary: -x.
names: {aten: neg, array_api: negative, onnx: Neg}
params:
  shape: [[3, 67], [2, 3, 4, 5]]
dtypes: [floats, complex, integers]
inputs:
  x: {shape: shape}
reference: -x
outputs: [{overflow: wrap}]
