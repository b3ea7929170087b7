op: swish
summary: x sigmoid(beta x). With beta 1 it is silu.
names: {onnx: Swish}
params:
  beta: [1.702, 0.5]
  shape: [[3, 67], [2, 3, 4, 5]]
inputs:
  x: {shape: shape}
reference: x * ref.sigmoid(beta * x)
