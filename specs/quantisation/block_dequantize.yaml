op: block_dequantize
summary: A matrix in 8 bits times its blocks' float32 scales, in the case's dtype. It undoes block_quantize.
params:
  to: [float8_e4m3fn, int8, float8_e5m2]
  # Rows and columns that share one scale.
  block: [[1, 8], [4, 4]]
  # How many blocks there are down and across.
  blocks: [[3, 5]]
let:
  shape: "[n * size for n, size in zip(blocks, block)]"
dtypes: [float32, float16, bfloat16]
inputs:
  x: {shape: shape, dtype: to}
  scale: {shape: blocks, dtype: float32, range: [0.001, 0.5], constant: true}
  # It gives the result's dtype.
  like: {value: 0, constant: true}
reference: x * np.repeat(np.repeat(scale, block[0], 0), block[1], 1)
grids:
  - dtypes: [bfloat16]
    rows:
      - {block: [1, 128], blocks: [512, 32]}
      - {block: [128, 128], blocks: [16, 16]}
