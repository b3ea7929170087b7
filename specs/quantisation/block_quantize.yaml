op: block_quantize
summary: A matrix in 8 bits, and a float32 scale for each block that maps the block's largest size onto the dtype's.
description: |
  scale = max(largest size in the block, eps) / top, where top is 448, 57,344 or 127. The values are x / scale, rounded to the nearest number
  of the dtype. A kernel that works in float32 should say `computes_in: float32`, or a 16-bit case allows several neighbours.
params:
  to: [float8_e4m3fn, int8, float8_e5m2]
  eps: [0.0001]
  # Rows and columns that share one scale.
  block: [[1, 8], [4, 4]]
  # How many blocks there are down and across.
  blocks: [[3, 5]]
let:
  shape: "[n * size for n, size in zip(blocks, block)]"
  top: '{"float8_e4m3fn": 448.0, "float8_e5m2": 57344.0, "int8": 127.0}[to]'
fixed: [eps]
dtypes: [float32, float16, bfloat16]
inputs:
  x: {shape: shape, range: [-.inf, .inf], constant: true}
reference: |
  tiles = x.reshape(-1, block[0], x.shape[1] // block[1], block[1])
  scale = np.maximum(np.max(np.abs(tiles), (1, 3), keepdims=True), eps) / top
  values = (tiles / scale).reshape(x.shape)
  return np.rint(values) if to == "int8" else values, scale[:, 0, :, 0]
outputs: [{dtype: to, overflow: saturate}, {dtype: float32}]
grids:
  - dtypes: [bfloat16]
    rows:
      - {block: [1, 128], blocks: [512, 32]}
      - {block: [128, 128], blocks: [16, 16]}
