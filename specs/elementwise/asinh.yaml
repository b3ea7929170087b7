op: asinh
summary: The inverse hyperbolic sine.
names: {aten: asinh, array_api: asinh, onnx: Asinh}
params:
  shape: [[3, 67], [7], [2, 3, 4, 5]]
dtypes: [floats, complex]
inputs:
  x: {shape: shape}
reference: np.arcsinh(x)
