op: slogdet
summary: The sign of the determinant of each square matrix, and the logarithm of its size.
names: {array_api: linalg.slogdet}
blocks:
  sizes:
    - {batch: [], n: 4}
    - {batch: [2, 3], n: 3}
dtypes: [float64, float32]
inputs:
  # Far from singular: a dominant diagonal of either sign, moved down a row so that elimination must pivot.
  a:
    shape: batch + [n, n]
    range: [-1.0e+4, 1.0e+4]
    value: np.roll(a + np.eye(n) * np.where(a < 0, -1, 1) * (1 + 2 * np.sum(np.abs(a), -1, keepdims=True)), 1, -2)
reference: np.sign(np.linalg.det(a / np.max(np.abs(a), -1, keepdims=True))), np.linalg.slogdet(a)[1]
