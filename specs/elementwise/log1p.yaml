op: log1p
summary: log(1 + x), accurate near 0.
names: {aten: log1p, array_api: log1p, onnx: Log1p}
params:
  shape: [[3, 67], [7], [2, 3, 4, 5]]
dtypes: [floats, complex]
inputs:
  x: {shape: shape, range: [-1, .inf], domain: true}
reference: np.log1p(x)
