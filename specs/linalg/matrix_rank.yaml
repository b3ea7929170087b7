op: matrix_rank
summary: How many singular values of each matrix are above a share of the largest.
names: {array_api: linalg.matrix_rank}
params:
  share: [0.25, 0.001]
blocks:
  sizes:
    - {batch: [9], m: 5, n: 3}
    - {batch: [2], m: 3, n: 4}
    - {batch: [], m: 4, n: 4}
fixed: [share]
dtypes: [float64, float32]
inputs:
  a:
    shape: batch + [m, n]
    range: [-1.0e+4, 1.0e+4]
reference: |
  values = np.linalg.svd(a, compute_uv=False)
  return np.sum(values > share * values[..., :1], -1)
