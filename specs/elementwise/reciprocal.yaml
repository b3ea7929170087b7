op: reciprocal
summary: 1 / x.
names: {aten: reciprocal, array_api: reciprocal, onnx: Reciprocal}
params:
  shape: [[3, 67], [2, 3, 4, 5]]
dtypes: [floats, complex]
inputs:
  x: {shape: shape}
reference: 1 / x
