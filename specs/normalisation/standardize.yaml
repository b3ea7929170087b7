op: standardize
summary: x less its mean over some axes, and over its deviation there.
names: {onnx: MeanVarianceNormalization}
params:
  axes: [[-1], [0, -1]]
  eps: [1e-5, 0.1]
  shape: [[3, 67], [2, 3, 4, 5]]
inputs:
  x: {shape: shape}
reference: |
  along = tuple(axes)
  return (x - np.mean(x, along, keepdims=True)) / np.sqrt(np.var(x, along, keepdims=True) + eps)
