op: sin
summary: The sine.
names: {aten: sin, array_api: sin, onnx: Sin}
params:
  shape: [[3, 67], [7], [2, 3, 4, 5]]
dtypes: [floats, complex]
inputs:
  x: {shape: shape}
reference: np.sin(x)
