op: quantize_linear
summary: x over a scale, rounded to the nearest whole number (ties to even), plus a zero point. It saturates.
names: {onnx: QuantizeLinear}
params:
  to: [int8, uint8]
  # Whether each slice along axis 1 has a scale and a zero point of its own.
  per_channel: [false, true]
  shape: [[3, 19], [2, 3, 4, 5]]
let:
  each: "[shape[1]] if per_channel else []"
  along: "[-1] + [1] * (len(shape) - 2) if per_channel else []"
dtypes: [float32]
inputs:
  x: {shape: shape, range: [-.inf, .inf], constant: true}
  scale: {shape: each, dtype: float32, range: [0.01, 0.1], constant: true}
  zero: {shape: each, dtype: to, range: [0, 100]}
reference: |
  along = [-1] + [1] * (x.ndim - 2) if per_channel else []
  return np.rint(x / np.reshape(scale, along)) + np.reshape(zero, along)
outputs: [{dtype: to, overflow: saturate}]
