op: top_k
summary: The k largest or smallest elements along the last axis, most extreme first, and their indices. NaN counts as the largest.
names: {aten: topk, onnx: TopK}
params:
  k: [3, 1, 5]
  largest: [true, false]
  shape: [[3, 19], [2, 3, 4, 5]]
where: k <= shape[-1]
dtypes: [floats, integers]
inputs:
  x: {shape: shape}
reference: |
  ascending = np.argsort(x, -1)
  indices = (ascending[..., ::-1] if largest else ascending)[..., :k]
  return np.take_along_axis(x, indices, -1), indices
invalid:
  k_too_large:
    params: {k: 20}
