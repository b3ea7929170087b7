op: acos
summary: The inverse cosine.
names: {aten: acos, array_api: acos, onnx: Acos}
params:
  shape: [[3, 67], [7], [2, 3, 4, 5]]
dtypes: [floats, complex]
inputs:
  x: {shape: shape, range: [-1, 1], domain: true}
reference: np.arccos(x)
