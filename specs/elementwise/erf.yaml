op: erf
summary: The error function.
names: {aten: erf, onnx: Erf}
params:
  shape: [[3, 67], [7], [2, 3, 4, 5]]
inputs:
  x: {shape: shape}
reference: ref.erf(x)
