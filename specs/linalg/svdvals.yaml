op: svdvals
summary: The singular values of each matrix, in descending order.
names: {array_api: linalg.svdvals}
blocks:
  sizes:
    - {batch: [], m: 5, n: 3}
    - {batch: [2], m: 3, n: 4}
    - {m: 4, n: 4}
dtypes: [float64, float32]
inputs:
  a:
    shape: batch + [m, n]
    range: [-1.0e+4, 1.0e+4]
reference: |
  values = np.linalg.svd(a, full_matrices=False)[1]
  # A value that is 0, or equal to the next, has a kink. The root of 0 adds nothing, and leaves it no derivative.
  gaps = values - np.concatenate([values[..., 1:], 0 * values[..., :1]], -1)
  is_kink = gaps < 1e-13 * values[..., :1]
  return values + is_kink * np.sqrt(np.where(is_kink, 0 * values, 1.0))
