op: matrix_norm
summary: The Frobenius norm of each matrix, the sum (nuc) or largest (2) of its singular values, or its largest column (1) or row (inf).
names: {array_api: linalg.matrix_norm}
params:
  order: [fro, nuc, 2, 1, inf]
blocks:
  sizes:
    - {batch: [], m: 5, n: 3}
    - {batch: [2], m: 3, n: 4}
    - {m: 4, n: 4}
let:
  kind: np.inf if order == "inf" else order
dtypes: [float64, float32]
inputs:
  a:
    shape: batch + [m, n]
    range: [-1.0e+4, 1.0e+4]
reference: |
  if order == "fro":
      return np.sqrt(np.sum(a * a, (-2, -1)))
  if order in (1, "inf"):
      return np.max(np.sum(np.abs(a), -2 if order == 1 else -1), -1)
  values = np.linalg.svd(a, compute_uv=False)
  return np.sum(values, -1) if order == "nuc" else values[..., 0]
