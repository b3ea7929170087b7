op: global_pool
summary: The mean, the maximum or the 2-norm of each channel of (batch, channel, height, width), with those axes kept.
names: {onnx: [GlobalAveragePool, GlobalLpPool, GlobalMaxPool]}
params:
  mode: [mean, max, norm]
  shape: [[2, 3, 4, 5]]
where: len(shape) > 2
inputs:
  x: {shape: shape}
reference: |
  axes = tuple(range(2, x.ndim))
  return np.sqrt(np.sum(x * x, axes, keepdims=True)) if mode == "norm" else getattr(np, mode)(x, axes, keepdims=True)
# Only this mode has a second derivative, which forward over forward checks at ties.
cases: ["global_pool/mode=norm/float32/ties"]
