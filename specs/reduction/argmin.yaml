op: argmin
summary: The index of the smallest element along an axis, or in the flattened tensor.
names: {aten: argmin, array_api: argmin, onnx: ArgMin}
params:
  axis: [-1, 0, null]
  keepdims: [false, true]
  shape: [[3, 67], [2, 3, 4, 5]]
dtypes: [floats, integers]
inputs:
  x: {shape: shape}
reference: np.argmin(x, axis, keepdims=keepdims)
