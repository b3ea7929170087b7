op: round
summary: The nearest whole number, and of two equally near the even one.
names: {aten: round, array_api: round, onnx: Round}
params:
  shape: [[3, 67], [2, 3, 4, 5]]
inputs:
  x: {shape: shape}
reference: np.rint(x)
cases:
  - round/shape=[8],x=[-2.5,-1.5,-0.5,0.5,1.5,2.5,0.49999997,8388609]/float32
