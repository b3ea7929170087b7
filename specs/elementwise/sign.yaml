op: sign
summary: -1, 0 or 1, as x is negative, zero or positive.
names: {aten: sign, array_api: sign, onnx: Sign}
params:
  shape: [[3, 67], [2, 3, 4, 5]]
dtypes: [floats, integers]
inputs:
  x: {shape: shape}
reference: np.sign(x)
