op: expand_dims
summary: x with a new axis of length 1.
names: {aten: unsqueeze, array_api: expand_dims, onnx: Unsqueeze}
params:
  axis: [1, 0, -1]
  shape: [[3, 67], [2, 3, 4, 5]]
dtypes: [floats, complex, integers, bool]
inputs:
  x: {shape: shape}
reference: np.expand_dims(x, axis)
