op: cosh
summary: The hyperbolic cosine.
names: {aten: cosh, array_api: cosh, onnx: Cosh}
params:
  shape: [[3, 67], [7], [2, 3, 4, 5]]
dtypes: [floats, complex]
inputs:
  x: {shape: shape}
reference: np.cosh(x)
