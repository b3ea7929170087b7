op: cache_update
summary: A cache of (batch, head, position, feature), with each sequence's new rows written from its own position on.
names: {onnx: TensorScatter}
params:
  # Whether positions go round at the cache's end.
  circular: [false, true]
  batch: [2]
  heads: [2]
  length: [6]
  new: [2]
  features: [3]
where: new <= length
helpers: [scattering.py]
inputs:
  cache: {shape: [batch, heads, length, features]}
  updates: {shape: [batch, heads, new, features]}
  starts: {shape: [batch], dtype: int64, range: [length - 1 if circular else 0, 2 * length if circular else length - new]}
reference: |
  rows = (starts[:, None] + np.arange(updates.shape[2])) % cache.shape[2]
  return scattering.scattered(cache, np.take_along_axis(scattering.positions(cache), rows[:, None, :, None], 2), updates)
