op: shrink
summary: 0 within the threshold of zero. Beyond it x, moved towards zero by the threshold if soft.
names: {onnx: Shrink}
params:
  soft: [true, false]
  threshold: [0.5, 1.5]
  shape: [[3, 67], [2, 3, 4, 5]]
inputs:
  x: {shape: shape}
reference: |
  bias = threshold if soft else 0.0
  return np.where(x < -threshold, x + bias, np.where(x > threshold, x - bias, 0.0))
