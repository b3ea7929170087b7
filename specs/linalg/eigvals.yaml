op: eigvals
summary: The eigenvalues of each square matrix, in any order.
names: {array_api: linalg.eigvals}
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
reference: np.linalg.eig(a)[0]
canonical: np.take_along_axis(y, np.argsort(np.real(y), -1), -1)
