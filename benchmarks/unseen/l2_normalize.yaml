op: l2_normalize
summary: Each row over its length.
params:
  shape: [[4, 48], [2, 3, 20]]
  eps: [1e-6]
inputs:
  x: {shape: shape}
dtypes: [float16, bfloat16]
reference: |
  return x / np.sqrt(np.sum(x**2, -1, keepdims=True) + eps)
bindings:
  torch:
    computes_in: float32
    forward: |
      dtype = x.dtype
      x = x.float()
      return (x * torch.rsqrt((x * x).sum(-1, keepdim=True) + eps)).to(dtype)
    variants:
      stepwise:
        composed: true
        forward: |
          return x * torch.rsqrt((x * x).sum(-1, keepdim=True) + eps)
