op: softsign
summary: x / (1 + |x|).
names: {onnx: Softsign}
params:
  shape: [[3, 67], [2, 3, 4, 5]]
inputs:
  x: {shape: shape}
reference: x / (1 + np.abs(x))
