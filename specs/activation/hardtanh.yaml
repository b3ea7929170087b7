op: hardtanh
summary: x, cut off at low and high.
names: {aten: hardtanh}
params:
  low: [-1.0, -0.25]
  high: [1.0, 2.5]
  shape: [[3, 67], [2, 3, 4, 5]]
inputs:
  x: {shape: shape}
reference: np.clip(x, low, high)
