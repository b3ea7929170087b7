op: thresholded_relu
summary: x where it is above the threshold, and 0 elsewhere.
names: {onnx: ThresholdedRelu}
params:
  threshold: [1.0, 0.25]
  shape: [[3, 67], [2, 3, 4, 5]]
inputs:
  x: {shape: shape}
reference: np.where(x > threshold, x, 0.0)
