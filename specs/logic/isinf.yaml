op: isinf
summary: Whether x is inf or -inf.
names: {aten: isinf, array_api: isinf, onnx: IsInf}
params:
  shape: [[3, 67], [2, 3, 4, 5]]
inputs:
  x: {shape: shape}
reference: np.isinf(x)
cases:
  - isinf/shape=[6],x=[0,-1,NaN,Infinity,-Infinity,3e38]/float32
