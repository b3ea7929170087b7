op: cos
summary: The cosine.
names: {aten: cos, array_api: cos, onnx: Cos}
params:
  shape: [[3, 67], [7], [2, 3, 4, 5]]
dtypes: [floats, complex]
inputs:
  x: {shape: shape}
reference: np.cos(x)
