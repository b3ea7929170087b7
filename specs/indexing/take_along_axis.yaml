op: take_along_axis
summary: For each index, the element of x that has it along an axis, and the index's own place along the others. PyTorch calls this gather.
names: {aten: gather, array_api: take_along_axis, onnx: GatherElements}
params:
  axis: [-1, 0]
  shape: [[5, 7], [2, 3, 4]]
  count: [6, 1]
let:
  index_shape: "[count if a == axis % len(shape) else n for a, n in enumerate(shape)]"
dtypes: [floats, complex, integers, bool]
inputs:
  x: {shape: shape}
  indices: {shape: index_shape, dtype: int64, range: [0, "shape[axis] - 1"]}
reference: np.take_along_axis(x, indices, axis)
