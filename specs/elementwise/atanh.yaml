op: atanh
summary: The inverse hyperbolic tangent.
names: {aten: atanh, array_api: atanh, onnx: Atanh}
params:
  shape: [[3, 67], [7], [2, 3, 4, 5]]
dtypes: [floats, complex]
inputs:
  x: {shape: shape, range: [-1, 1], domain: true}
reference: (np.log1p(x) - np.log1p(-x)) / 2
