op: min_with_indices
summary: The smallest elements along an axis, and their indices.
names: {aten: min}
params:
  axis: [-1, 0]
  keepdims: [false, true]
  shape: [[3, 67], [2, 3, 4, 5]]
dtypes: [floats, integers]
inputs:
  x: {shape: shape}
reference: |
  indices = np.argmin(x, axis, keepdims=True)
  found = np.take_along_axis(x, indices, axis), indices
  return found if keepdims else tuple(np.squeeze(each, axis) for each in found)
# The least of a long row is the end of the range, which a float holds too.
cases: [min_with_indices/axis=0/int32/ends, min_with_indices/axis=0/int64/ends]
