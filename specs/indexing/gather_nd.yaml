op: gather_nd
summary: The slices of x at some indices, each of which covers its first axes.
names: {aten: index, onnx: GatherND}
params:
  # How many of the first axes an index covers.
  depth: [2, 1]
  shape: [[4, 5, 3]]
  count: [6]
where: 1 <= depth <= len(shape)
dtypes: [floats, complex, integers, bool]
inputs:
  x: {shape: shape}
  indices: {shape: [count, depth], dtype: int64, range: [0, 999], value: "indices % shape[:depth]"}
reference: x[tuple(np.moveaxis(indices, -1, 0))]
