op: log
summary: The natural logarithm.
names: {aten: log, array_api: log, onnx: Log}
params:
  shape: [[3, 67], [7], [2, 3, 4, 5]]
dtypes: [floats, complex]
inputs:
  x: {shape: shape, range: [0, .inf], domain: true}
reference: np.log(x)
