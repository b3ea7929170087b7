op: scaled_matmul
summary: "a bᵀ in the case's dtype, for float8 matrices with float32 scales: one for each, one for each row, or one for each block."
description: |
  a is (m, k) and b is (n, k), as a linear layer's weight is. Under `tensor` each scale is (1, 1). Under `row` they are (m, 1) and (n, 1).
  Under `block`, a has a scale for each `size` columns of a row, and b one for each tile of `size` by `size`. Products are summed in float32.
params:
  scaling: [tensor, row, block]
  size: [16]
  m: [5]
  k: [48]
  n: [32]
fixed: [size]
let:
  scales_a: '{"tensor": [1, 1], "row": [m, 1], "block": [m, k // size]}[scaling]'
  scales_b: '{"tensor": [1, 1], "row": [n, 1], "block": [n // size, k // size]}[scaling]'
where: k % size == 0 and n % size == 0
dtypes: [float32, float16, bfloat16]
inputs:
  a: {shape: [m, k], dtype: float8_e4m3fn}
  b: {shape: [n, k], dtype: float8_e4m3fn}
  scale_a: {shape: scales_a, dtype: float32, range: [0.001, 0.5], constant: true}
  scale_b: {shape: scales_b, dtype: float32, range: [0.001, 0.5], constant: true}
  # It gives the result's dtype.
  like: {value: 0, constant: true}
reference: |
  def scaled(x, scale):
      return x * np.repeat(np.repeat(scale, len(x) // len(scale), 0), x.shape[1] // scale.shape[1], 1)
  return scaled(a, scale_a) @ scaled(b, scale_b).T
grids:
  - dtypes: [bfloat16]
    rows:
      - {scaling: block, size: 128, m: 128, k: 4096, n: 1024}
      - {scaling: row, m: 128, k: 4096, n: 1024}
