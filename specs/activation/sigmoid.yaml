op: sigmoid
summary: The logistic function, 1 / (1 + exp(-x)).
names: {aten: sigmoid, onnx: Sigmoid}
params:
  shape: [[3, 67], [7], [2, 3, 4, 5]]
inputs:
  x: {shape: shape}
reference: ref.sigmoid(x)
