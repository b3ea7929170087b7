op: sqrt
summary: The square root.
names: {aten: sqrt, array_api: sqrt, onnx: Sqrt}
params:
  shape: [[3, 67], [7], [2, 3, 4, 5]]
dtypes: [floats, complex]
inputs:
  x: {shape: shape, range: [0, .inf], domain: true}
reference: np.sqrt(x)
