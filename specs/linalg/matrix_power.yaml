op: matrix_power
summary: Each square matrix to a whole power. A negative one is that of the inverse.
names: {array_api: linalg.matrix_power}
params:
  power: [3, 0, 6, -2]
blocks:
  sizes:
    - {batch: [], n: 4}
    - {batch: [2, 3], n: 3}
dtypes: [float64, float32, complex]
inputs:
  # Far from singular.
  a:
    shape: batch + [n, n]
    range: [-8, 8]
    value: a + np.eye(n) * (1 + np.sum(np.abs(a), -1, keepdims=True))
reference: |
  base, found = np.linalg.inv(a) if power < 0 else a, np.broadcast_to(np.eye(a.shape[-1], dtype=a.dtype), a.shape)
  for _ in range(abs(power)):
      found = found @ base
  return found
