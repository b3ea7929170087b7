op: matmul_integer
summary: The product in int32 of two matrices of bytes, each less its zero point.
names: {onnx: MatMulInteger}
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
reference: (a - a_zero) @ (b - b_zero)
outputs: [{dtype: int32}]
