op: add_n
summary: The sum of three tensors, or their mean.
names: {onnx: [Mean, Sum]}
params:
  mean: [false, true]
  shape: [[3, 67], [2, 3, 4, 5]]
inputs:
  a: {shape: shape}
  b: {shape: shape}
  c: {shape: shape}
reference: (a + b + c) / 3 if mean else a + b + c
