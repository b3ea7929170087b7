op: cholesky
summary: The triangular L, with a positive diagonal, for which L @ L.T is the symmetric part of a.
names: {array_api: linalg.cholesky}
params:
  # Gives L.T instead.
  upper: [false, true]
blocks:
  sizes:
    - {batch: [], n: 5}
    - {batch: [2, 3], n: 3}
inputs:
  # Finite and positive definite: symmetric, with a dominant diagonal.
  a:
    shape: batch + [n, n]
    range: [-.inf, .inf]
    value: (a + a.mT) / 2 + np.eye(n) * (1 + np.sum(np.abs(a + a.mT), -1, keepdims=True))
# Frameworks read one triangle or both. Taking the symmetric part gives them all the same derivatives.
reference: |
  lower = np.linalg.cholesky((a + a.mT) / 2)
  return lower.mT if upper else lower
