op: logcumsumexp
summary: The running logsumexp along an axis.
names: {onnx: LogCumSumExp}
params:
  axis: [-1, 0]
  shape: [[3, 19], [2, 3, 4, 5]]
inputs:
  x: {shape: shape}
reference: |
  if not x.size:
      return x
  x = np.moveaxis(x, axis, -1)
  seen = np.where(np.tri(x.shape[-1], dtype=bool), x[..., None, :], -np.inf)
  return np.moveaxis(ref.logsumexp(seen, -1), -1, axis)
