op: lp_pool2d
summary: The p-norm of each window.
names: {onnx: LpPool}
params:
  p: [2, 4]
  kernel: [[2, 2], [3, 2]]
  stride: [[2, 2], [1, 3]]
  shape: [[2, 3, 5, 8]]
fixed: [p]
dtypes: [float64, float32]
inputs:
  x: {shape: shape}
reference: np.sum(np.abs(ref.windows(x, kernel, stride)) ** p, (-2, -1)) ** (1 / p)
