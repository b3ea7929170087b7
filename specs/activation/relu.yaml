op: relu
summary: x where it is positive, and 0 elsewhere.
names: {aten: relu, onnx: Relu}
params:
  shape: [[3, 67], [7], [2, 3, 4, 5]]
dtypes: [floats, integers]
inputs:
  x: {shape: shape}
reference: np.maximum(x, 0)
