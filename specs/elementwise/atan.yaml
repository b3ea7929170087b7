op: atan
summary: The inverse tangent.
names: {aten: atan, array_api: atan, onnx: Atan}
params:
  shape: [[3, 67], [7], [2, 3, 4, 5]]
dtypes: [floats, complex]
inputs:
  x: {shape: shape}
reference: np.arctan(x)
