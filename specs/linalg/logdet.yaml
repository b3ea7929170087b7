op: logdet
summary: The logarithm of the absolute determinant of each square matrix.
blocks:
  sizes:
    - {batch: [], n: 4}
    - {batch: [2, 3], n: 3}
inputs:
  # Finite and far from singular: a dominant diagonal, moved down a row so that elimination must pivot.
  a:
    shape: batch + [n, n]
    range: [-.inf, .inf]
    value: np.roll(a + np.eye(n) * (1 + 2 * np.sum(np.abs(a), -1, keepdims=True)), 1, -2)
reference: np.linalg.slogdet(a)[1]
invalid:
  not_square:
    inputs: {a: "a[:, 1:]"}
