op: exp
summary: The exponential function.
names: {aten: exp, array_api: exp, onnx: Exp}
params:
  shape: [[3, 67], [7], [2, 3, 4, 5]]
dtypes: [floats, complex]
inputs:
  x: {shape: shape}
reference: np.exp(x)
