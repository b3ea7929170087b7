op: put_along_axis
summary: x, with updates combined into the elements that take_along_axis would take. PyTorch calls this scatter, scatter_add and scatter_reduce.
names: {aten: [scatter, scatter_add, scatter_reduce], onnx: [Scatter, ScatterElements]}
params:
  reduction: [none, add, mul, max, min, mean]
  axis: [-1, 0]
  shape: [[5, 7], [2, 3, 4]]
  count: [2]
let:
  index_shape: "[count if a == axis % len(shape) else n for a, n in enumerate(shape)]"
where: count <= shape[axis]
helpers: [scattering.py]
inputs:
  x: {shape: shape}
  # Without a reduction, none repeats.
  indices:
    shape: index_shape
    dtype: int64
    range: [0, "shape[axis] - 1"]
    value: |
      steps = np.indices(indices.shape, sparse=True)[axis]
      return (np.take(indices, [0], axis) + steps) % shape[axis] if reduction == "none" else indices
  updates: {shape: index_shape}
reference: scattering.scattered(x, np.take_along_axis(scattering.positions(x), indices, axis), updates, reduction)
# Only these params give it a second derivative, which forward over forward checks at ties.
cases: ["put_along_axis/reduction=mul/float32/ties"]
