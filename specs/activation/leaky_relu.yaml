op: leaky_relu
summary: x where it is positive, and slope x elsewhere.
names: {aten: leaky_relu, onnx: LeakyRelu}
params:
  slope: [0.2, 0.01, 1.5]
  shape: [[3, 67], [7], [2, 3, 4, 5]]
inputs:
  x: {shape: shape}
reference: np.where(x > 0, x, slope * x)
