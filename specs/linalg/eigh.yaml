op: eigh
summary: The eigenvalues of each symmetric matrix, ascending, and its eigenvectors as columns, each up to its sign.
names: {array_api: linalg.eigh}
description: |
  The bindings take the symmetric part of the input first, since frameworks differ in which triangle they read and differentiate.
blocks:
  sizes:
    - {batch: [], n: 4}
    - {batch: [2, 3], n: 3}
dtypes: [float64, float32]
inputs:
  a:
    shape: batch + [n, n]
    range: [-1.0e+4, 1.0e+4]
    value: (a + a.mT) / 2
reference: tuple(np.linalg.eigh((a + a.mT) / 2))
canonical: |
  values, vectors = y
  return values, vectors * ref.leading_sign(vectors, -2)
