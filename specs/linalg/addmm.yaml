op: addmm
summary: beta c + alpha a b, where c is broadcast.
names: {aten: addmm, onnx: Gemm}
params:
  alpha: [1.0, -0.5]
  beta: [1.0, 0.25]
  m: [5]
  k: [19]
  n: [7]
  # Whether c is one row.
  row: [false, true]
dtypes: [floats, complex]
inputs:
  a: {shape: [m, k]}
  b: {shape: [k, n]}
  c: {shape: "[n] if row else [m, n]"}
reference: beta * c + alpha * (a @ b)
