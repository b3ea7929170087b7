op: logical_not
summary: Whether x is false.
names: {aten: logical_not, array_api: logical_not, onnx: Not}
params:
  shape: [[3, 67], [2, 3, 4, 5]]
dtypes: [bool]
inputs:
  x: {shape: shape}
reference: np.logical_not(x)
