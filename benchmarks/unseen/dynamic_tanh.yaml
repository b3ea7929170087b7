op: dynamic_tanh
summary: A tanh with a learned slope, scale and shift, in place of a normalisation.
params:
  shape: [[4, 48], [2, 3, 20]]
inputs:
  x: {shape: shape}
  alpha: {shape: [1]}
  w: {shape: "shape[-1:]"}
  b: {shape: "shape[-1:]"}
dtypes: [float16, bfloat16]
reference: |
  return np.tanh(alpha * x) * w + b
bindings:
  torch:
    computes_in: float32
    forward: |
      dtype = x.dtype
      x, alpha, w, b = x.float(), alpha.float(), w.float(), b.float()
      return (torch.tanh(alpha * x) * w + b).to(dtype)
    variants:
      stepwise:
        composed: true
        forward: |
          return torch.tanh(alpha * x) * w + b
