op: argmax
summary: The index of the largest element along an axis, or in the flattened tensor. Of equal ones, the first.
names: {aten: argmax, array_api: argmax, onnx: ArgMax}
params:
  axis: [-1, 0, null]
  keepdims: [false, true]
  shape: [[3, 67], [2, 3, 4, 5]]
dtypes: [floats, integers]
inputs:
  x: {shape: shape}
# Not np.argmax, among whose ties the oracle allows any.
reference: |
  places = np.arange(x.size).reshape(x.shape) if axis is None else np.indices(x.shape, sparse=True)[axis]
  is_best = (x == np.max(x, axis, keepdims=True)) | (x != x)
  return np.min(np.where(is_best, places, x.size), axis, keepdims=keepdims)
