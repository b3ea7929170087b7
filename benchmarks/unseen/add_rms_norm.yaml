op: add_rms_norm
summary: Adds a residual, and gives the RMS norm of the sum and the sum itself.
params:
  shape: [[4, 48], [2, 3, 20]]
  eps: [1e-6]
inputs:
  x: {shape: shape}
  residual: {shape: shape}
  w: {shape: "shape[-1:]", mixed: true}
dtypes: [float16, bfloat16]
reference: |
  h = x + residual
  return h / np.sqrt(np.mean(h**2, -1, keepdims=True) + eps) * w, h
bindings:
  torch:
    computes_in: float32
    mixed: true
    forward: |
      dtype = x.dtype
      x, residual, w = x.float(), residual.float(), w.float()
      h = x + residual
      y = h * torch.rsqrt((h * h).mean(-1, keepdim=True) + eps) * w
      return y.to(dtype), h.to(dtype)
    variants:
      stepwise:
        composed: true
        forward: |
          h = x + residual
          y = h * torch.rsqrt((h * h).mean(-1, keepdim=True) + eps) * w
          return y, h
