op: tan
summary: The tangent.
names: {aten: tan, array_api: tan, onnx: Tan}
params:
  shape: [[3, 67], [7], [2, 3, 4, 5]]
dtypes: [floats, complex]
inputs:
  x: {shape: shape}
reference: np.tan(x)
