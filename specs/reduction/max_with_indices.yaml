op: max_with_indices
summary: The largest elements along an axis, and their indices.
names: {aten: max}
params:
  axis: [-1, 0]
  keepdims: [false, true]
  shape: [[3, 67], [2, 3, 4, 5]]
dtypes: [floats, integers]
inputs:
  x: {shape: shape}
reference: |
  indices = np.argmax(x, axis, keepdims=True)
  found = np.take_along_axis(x, indices, axis), indices
  return found if keepdims else tuple(np.squeeze(each, axis) for each in found)
