op: mish
summary: x times the tanh of its softplus.
params:
  shape: [[4, 48], [2, 3, 20]]
inputs:
  x: {shape: shape}
dtypes: [float16, bfloat16]
reference: |
  return x * np.tanh(np.logaddexp(0, x))
bindings:
  torch:
    computes_in: float32
    forward: |
      dtype = x.dtype
      x = x.float()
      return (x * torch.tanh(F.softplus(x))).to(dtype)
    variants:
      stepwise:
        composed: true
        forward: |
          return x * torch.tanh(F.softplus(x))
