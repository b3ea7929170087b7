op: acosh
summary: The inverse hyperbolic cosine.
names: {aten: acosh, array_api: acosh, onnx: Acosh}
params:
  shape: [[3, 67], [7], [2, 3, 4, 5]]
dtypes: [floats, complex]
inputs:
  x: {shape: shape, range: [1, .inf], domain: true}
reference: np.arccosh(x)
