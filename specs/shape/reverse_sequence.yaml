op: reverse_sequence
summary: Each sequence of (batch, time, feature), with its first `lengths` steps in reverse order.
names: {onnx: ReverseSequence}
params:
  batch: [3]
  steps: [5]
  features: [4]
inputs:
  x: {shape: [batch, steps, features]}
  lengths: {shape: [batch], dtype: int64, range: [0, steps]}
reference: |
  times = np.arange(x.shape[1])
  sources = np.where(times < lengths[:, None], lengths[:, None] - 1 - times, times)
  return x[np.arange(len(x))[:, None], sources]
