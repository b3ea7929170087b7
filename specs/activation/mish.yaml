op: mish
summary: x tanh(softplus(x)).
names: {onnx: Mish}
params:
  shape: [[3, 67], [2, 3, 4, 5]]
inputs:
  x: {shape: shape}
reference: x * np.tanh(np.logaddexp(x, 0.0))
