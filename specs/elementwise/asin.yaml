op: asin
summary: The inverse sine.
names: {aten: asin, array_api: asin, onnx: Asin}
params:
  shape: [[3, 67], [7], [2, 3, 4, 5]]
dtypes: [floats, complex]
inputs:
  x: {shape: shape, range: [-1, 1], domain: true}
reference: np.arcsin(x)
