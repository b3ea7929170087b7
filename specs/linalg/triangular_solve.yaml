op: triangular_solve
summary: The x for which T @ x = b, where T is one triangle of a. The rest of a is ignored.
params:
  lower: [true, false]
  # Solves with T.T instead.
  transpose_a: [false, true]
  # T has ones on its diagonal, whatever a has there.
  unit_diagonal: [false, true]
blocks:
  sizes:
    - {batch: [], n: 5, columns: 2}
    - {batch: [2, 3], n: 3, columns: 1}
dtypes: [floats, complex]
inputs:
  # Finite and far from singular: T's diagonal dominates.
  a:
    shape: batch + [n, n]
    range: [-.inf, .inf]
    value: |
      bound = 1 + 2 * np.sum(np.abs(a), -1, keepdims=True)
      return a / bound if unit_diagonal else a + np.eye(n) * bound
  b: {shape: "batch + [n, columns]", range: [-.inf, .inf]}
reference: |
  eye = np.eye(a.shape[-1])
  t = np.tril(a) if lower else np.triu(a)
  t = np.where(eye == 1, 1.0, t) if unit_diagonal else t
  return np.linalg.solve(t.mT if transpose_a else t, b)
invalid:
  not_square:
    inputs: {a: "a[:, 1:]"}
  rows_differ:
    inputs: {b: "b[1:]"}
