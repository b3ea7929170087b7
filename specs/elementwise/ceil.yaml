op: ceil
summary: The smallest whole number that is at least x.
names: {aten: ceil, array_api: ceil, onnx: Ceil}
params:
  shape: [[3, 67], [2, 3, 4, 5]]
inputs:
  x: {shape: shape}
reference: np.ceil(x)
