op: qlinear_conv
summary: conv_integer, quantised again to bytes.
names: {onnx: QLinearConv}
params:
  pad: [[0, 0], [1, 1]]
  batch: [2]
  channels: [3]
  filters: [2]
  size: [[4, 5]]
  kernel: [[2, 3]]
dtypes: [int8, uint8]
inputs:
  a: {shape: "[batch, channels, *size]"}
  b: {shape: "[filters, channels, *kernel]"}
  a_zero: {shape: [], range: [0, 100]}
  b_zero: {shape: [], range: [0, 100]}
  # The scales of a and b over that of the result.
  scale: {shape: [], dtype: float32, range: [0.0005, 0.01], constant: true}
  zero: {shape: [], range: [0, 100]}
reference: |
  padded = np.pad(a - a_zero, [[0, 0], [0, 0], *zip(pad, pad)])
  sums = np.einsum("nchwij,fcij->nfhw", ref.windows(padded, b.shape[2:]), b - b_zero)
  return np.rint(sums * scale) + zero
outputs: [{dtype: dtype, overflow: saturate}]
