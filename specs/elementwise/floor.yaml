op: floor
summary: The largest whole number that is at most x.
names: {aten: floor, array_api: floor, onnx: Floor}
params:
  shape: [[3, 67], [2, 3, 4, 5]]
inputs:
  x: {shape: shape}
reference: np.floor(x)
