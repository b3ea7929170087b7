op: dequantize_linear
summary: Whole numbers less a zero point, times a scale.
names: {onnx: DequantizeLinear}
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
  x: {shape: shape, dtype: to}
  scale: {shape: each, range: [0.01, 0.1], constant: true}
  zero: {shape: each, dtype: to, range: [0, 100]}
reference: |
  along = [-1] + [1] * (x.ndim - 2) if per_channel else []
  return (x - np.reshape(zero, along)) * np.reshape(scale, along)
