op: tanh
summary: The hyperbolic tangent.
names: {aten: tanh, array_api: tanh, onnx: Tanh}
params:
  shape: [[3, 67], [7], [2, 3, 4, 5], []]
dtypes: [floats, complex]
inputs:
  x: {shape: shape}
reference: np.tanh(x)
