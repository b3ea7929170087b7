op: index_put
summary: x, with updates combined into the slices that gather_nd would take.
names: {aten: index_put, onnx: ScatterND}
params:
  reduction: [none, add, mul, max, min]
  # How many of the first axes an index covers.
  depth: [2, 1]
  shape: [[4, 5, 3]]
  count: [4]
where: 1 <= depth <= len(shape) and count <= shape[0]
helpers: [scattering.py]
inputs:
  x: {shape: shape}
  # Without a reduction, none repeats.
  indices:
    shape: [count, depth]
    dtype: int64
    range: [0, 999]
    value: |
      first = indices[:1, :1] + np.arange(count)[:, None] if reduction == "none" else indices[:, :1] % 2
      return np.concatenate([first, indices[:, 1:] % 2], 1) % shape[:depth]
  updates: {shape: "[count, *shape[depth:]]"}
reference: scattering.scattered(x, scattering.positions(x)[tuple(np.moveaxis(indices, -1, 0))], updates, reduction)
# Only these params give it a second derivative, which forward over forward checks at ties.
cases: ["index_put/reduction=mul/float32/ties"]
