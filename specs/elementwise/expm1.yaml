op: expm1
summary: exp(x) - 1, accurate near 0.
names: {aten: expm1, array_api: expm1, onnx: Expm1}
params:
  shape: [[3, 67], [7], [2, 3, 4, 5]]
dtypes: [floats, complex]
inputs:
  x: {shape: shape}
reference: ref.strict_expm1(x)
