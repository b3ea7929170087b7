op: solve
summary: The x for which a @ x = b, for square matrices a.
names: {array_api: linalg.solve}
blocks:
  sizes:
    - {batch: [], n: 5, columns: 2}
    - {batch: [2, 3], n: 3, columns: 1}
dtypes: [floats, complex]
inputs:
  # Finite and far from singular: a dominant diagonal, moved down a row so that elimination must pivot.
  a:
    shape: batch + [n, n]
    range: [-.inf, .inf]
    value: np.roll(a + np.eye(n) * (1 + 2 * np.sum(np.abs(a), -1, keepdims=True)), 1, -2)
  b: {shape: "batch + [n, columns]", range: [-.inf, .inf]}
reference: np.linalg.solve(a, b)
invalid:
  not_square:
    inputs: {a: "a[:, 1:]"}
  rows_differ:
    inputs: {b: "b[1:]"}
