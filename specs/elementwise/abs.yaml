op: abs
summary: The absolute value.
names: {aten: abs, array_api: abs, onnx: Abs}
params:
  shape: [[3, 67], [7], [2, 3, 4, 5]]
dtypes: [floats, complex, integers]
inputs:
  x: {shape: shape}
reference: np.abs(x)
