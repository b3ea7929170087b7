op: hard_sigmoid
summary: slope x + 1/2, clipped to [0, 1].
names: {onnx: HardSigmoid}
params:
  # Each framework fixes the slope, at 1/6 or at 1/5.
  slope: [0.16666666666666666, 0.2]
  shape: [[3, 67], [7], [2, 3, 4, 5]]
inputs:
  x: {shape: shape}
reference: np.clip(slope * x + 0.5, 0.0, 1.0)
