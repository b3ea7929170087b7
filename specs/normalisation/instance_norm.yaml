op: instance_norm
summary: Each channel of each sample of (batch, channel, ...), less its mean and over its deviation, then scaled and shifted.
names: {onnx: InstanceNormalization}
params:
  eps: [1e-5, 0.1]
  shape: [[2, 3, 4, 5], [3, 2, 19]]
where: len(shape) > 2 and np.prod(shape[2:]) > 1
inputs:
  x: {shape: shape}
  w: {shape: ["shape[1]"]}
  b: {shape: ["shape[1]"]}
reference: |
  axes, along = tuple(range(2, x.ndim)), (-1, *[1] * (x.ndim - 2))
  normalised = (x - np.mean(x, axes, keepdims=True)) / np.sqrt(np.var(x, axes, keepdims=True) + eps)
  return normalised * w.reshape(along) + b.reshape(along)
