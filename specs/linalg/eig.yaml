op: eig
summary: The eigenvalues of each square matrix in any order, and its eigenvectors as columns of length 1, each up to its phase.
names: {array_api: linalg.eig}
blocks:
  sizes:
    - {batch: [], n: 4}
    - {batch: [2, 3], n: 3}
dtypes: [complex]
inputs:
  # The diagonal keeps the real parts of the eigenvalues apart, so that they have an order.
  a:
    shape: batch + [n, n]
    range: [-1, 1]
    value: a + np.diag(np.roll(np.arange(n), 1)) * 3 * n
    constant: true
reference: tuple(np.linalg.eig(a))
canonical: |
  order = np.argsort(np.real(y[0]), -1)
  vectors = np.take_along_axis(y[1], order[..., None, :], -1)
  return np.take_along_axis(y[0], order, -1), vectors * ref.leading_sign(vectors, -2)
