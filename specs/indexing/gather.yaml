op: gather
summary: The slices of x at some indices along an axis. The indices may repeat, and their shape replaces that axis.
names: {aten: index_select, array_api: take, onnx: Gather}
params:
  axis: [0, 1, -1]
  shape: [[5, 7], [2, 3, 4, 5]]
  index_shape: [[6], [2, 3]]
dtypes: [floats, complex, float8, integers, bool]
inputs:
  x: {shape: shape}
  indices: {shape: index_shape, dtype: int64, range: [0, "shape[axis] - 1"]}
reference: np.take(x, indices, axis)
cases:
  # Thousands of gradients meet in one slice.
  - gather/index_shape=[4099],shape=[1,7]/float32/positive
  - gather/index_shape=[4099],shape=[1,7]/float16/positive
invalid:
  index_too_large:
    inputs: {indices: "np.where(indices == indices.max(), len(x), indices)"}
