op: soft_cap
summary: Keeps logits smoothly within a cap.
params:
  shape: [[4, 48], [2, 3, 20]]
  cap: [30.0, 5.0]
inputs:
  x: {shape: shape}
dtypes: [float16, bfloat16]
reference: |
  return cap * np.tanh(x / cap)
bindings:
  torch:
    computes_in: float32
    forward: |
      dtype = x.dtype
      x = x.float()
      return (cap * torch.tanh(x / cap)).to(dtype)
    variants:
      stepwise:
        composed: true
        forward: |
          return cap * torch.tanh(x / cap)
