op: sinh
summary: The hyperbolic sine.
names: {aten: sinh, array_api: sinh, onnx: Sinh}
params:
  shape: [[3, 67], [7], [2, 3, 4, 5]]
dtypes: [floats, complex]
inputs:
  x: {shape: shape}
reference: np.sinh(x)
