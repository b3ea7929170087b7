op: qlinear_matmul
summary: matmul_integer, quantised again to bytes.
names: {onnx: QLinearMatMul}
params:
  m: [5]
  k: [19]
  n: [7]
dtypes: [int8, uint8]
inputs:
  a: {shape: [m, k]}
  b: {shape: [k, n]}
  a_zero: {shape: [], range: [0, 100]}
  b_zero: {shape: [], range: [0, 100]}
  # The scales of a and b over that of the result.
  scale: {shape: [], dtype: float32, range: [0.0005, 0.01], constant: true}
  zero: {shape: [], range: [0, 100]}
reference: np.rint((a - a_zero) @ (b - b_zero) * scale) + zero
outputs: [{dtype: dtype, overflow: saturate}]
