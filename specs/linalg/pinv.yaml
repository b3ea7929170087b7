op: pinv
summary: The pseudoinverse of each matrix of full rank.
names: {array_api: linalg.pinv}
blocks:
  sizes:
    - {batch: [], m: 5, n: 3}
    - {batch: [2], m: 3, n: 4}
    - {m: 4, n: 4}
dtypes: [float64, float32]
inputs:
  # Of full rank, by a dominant diagonal.
  a:
    shape: batch + [m, n]
    range: [-1.0e+4, 1.0e+4]
    value: a + np.eye(m, n) * np.where(a < 0, -1, 1) * (1 + 2 * np.sum(np.abs(a), (-2, -1), keepdims=True) / max(min(m, n), 1))
reference: np.linalg.pinv(a)
