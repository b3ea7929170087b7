op: argmax
summary: The index of the largest element along an axis, or in the flattened tensor.
names: {aten: argmax, array_api: argmax, onnx: ArgMax}
params:
  axis: [-1, 0, null]
  keepdims: [false, true]
  shape: [[3, 67], [2, 3, 4, 5]]
dtypes: [floats, integers]
inputs:
  x: {shape: shape}
reference: np.argmax(x, axis, keepdims=keepdims)
