op: scatter_add
summary: x, with slice i of `updates` added to its slice indices[i] along an axis. Repeated indices add up.
params:
  axis: [0, 1, -1]
  shape: [[5, 7], [2, 3, 4]]
  count: [6, 1]
dtypes: [floats, complex, integers]
inputs:
  x: {shape: shape}
  indices: {shape: [count], dtype: int64, range: [0, "shape[axis] - 1"]}
  updates:
    shape: "[count if i == axis % len(shape) else n for i, n in enumerate(shape)]"
reference: |
  positions = np.take(np.arange(x.size).reshape(x.shape), indices, axis)
  return x + ref.scatter_add(updates, positions, x.shape)
outputs: [{overflow: wrap}]
invalid:
  index_too_large:
    inputs: {indices: "np.where(indices == indices.max(), len(x), indices)"}
identities:
  adjoint_of_gather:
    left: np.sum(ops.scatter_add(np.zeros(x.shape), indices, updates) * x)
    right: np.sum(updates * ops.gather(x, indices))
