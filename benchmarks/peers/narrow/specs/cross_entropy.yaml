op: cross_entropy
params: {rows: [3], columns: [67]}
inputs:
  x: {shape: [rows, columns]}
  target: {shape: [rows], dtype: int64, range: [0, columns - 1]}
reference: np.mean(ref.logsumexp(x, 1, False) - x[np.arange(rows), target])
