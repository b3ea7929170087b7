op: inverse
summary: The inverse of each square matrix.
names: {array_api: linalg.inv}
blocks:
  sizes:
    - {batch: [], n: 5}
    - {batch: [2, 3], n: 3}
dtypes: [floats, complex]
inputs:
  # Finite and far from singular: a dominant diagonal, moved down a row so that elimination must pivot.
  a:
    shape: batch + [n, n]
    range: [-.inf, .inf]
    value: np.roll(a + np.eye(n) * (1 + 2 * np.sum(np.abs(a), -1, keepdims=True)), 1, -2)
reference: np.linalg.inv(a)
invalid:
  not_square:
    inputs: {a: "a[:, 1:]"}
