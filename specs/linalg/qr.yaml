op: qr
summary: The thin q with orthonormal columns and the upper triangular r with a = q r. A column of q and its row of r may both change sign.
names: {array_api: linalg.qr}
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
reference: |
  first = a[..., : min(a.shape[-2:])]
  q = np.linalg.solve(np.linalg.cholesky(first.mT @ first), first.mT).mT
  return q, np.triu(q.mT @ a)
canonical: |
  q, r = y
  signs = np.where(np.diagonal(r, 0, -2, -1) < 0, -1.0, 1.0)
  return q * signs[..., None, :], r * signs[..., None]
