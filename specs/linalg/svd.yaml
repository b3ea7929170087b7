op: svd
summary: The thin u, s and vh with a = u diag(s) vh. A column of u and its row of vh may both change sign.
names: {array_api: linalg.svd}
blocks:
  sizes:
    - {batch: [], m: 5, n: 3}
    - {batch: [2], m: 3, n: 4}
    - {m: 4, n: 4}
dtypes: [float64, float32]
inputs:
  a:
    shape: batch + [m, n]
    range: [-1.0e+4, 1.0e+4]
reference: tuple(np.linalg.svd(a, full_matrices=False))
canonical: |
  u, s, vh = y
  signs = ref.leading_sign(u, -2)
  return u * signs, s, vh * signs.mT
