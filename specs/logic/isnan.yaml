op: isnan
summary: Whether x is NaN.
names: {aten: isnan, array_api: isnan, onnx: IsNaN}
params:
  shape: [[3, 67], [2, 3, 4, 5]]
inputs:
  x: {shape: shape}
reference: np.isnan(x)
cases:
  - isnan/shape=[6],x=[0,-1,NaN,Infinity,-Infinity,3e38]/float32
