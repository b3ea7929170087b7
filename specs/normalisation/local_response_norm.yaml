op: local_response_norm
summary: x (k + alpha s)^-beta, where s is the sum of x² over n neighbouring channels. alpha is not divided by n.
names: {onnx: LRN}
params:
  # An even window has n / 2 channels before its own, and one fewer after.
  n: [5, 3, 4]
  k: [2.0, 1.0]
  # Far above the usual 1e-4, at which the sum hardly shows.
  alpha: [0.3, 1.5]
  beta: [0.75, 0.5, 1.0]
  shape: [[2, 7, 3, 4], [3, 2, 1, 5]]
inputs:
  x: {shape: shape}
reference: |
  squares = np.pad(np.moveaxis(x * x, 1, 3), [[0, 0], [0, 0], [0, 0], [n // 2, (n - 1) // 2]])
  sums = np.moveaxis(np.sum(ref.windows(squares, [n]), axis=4), 3, 1)
  return x * (k + alpha * sums) ** -beta
