op: z_loss
summary: The mean square of each row's log-sum-exp, which keeps a router's logits small.
params:
  shape: [[4, 48], [2, 3, 20]]
inputs:
  x: {shape: shape}
dtypes: [float16, bfloat16]
reference: |
  return np.mean(ref.logsumexp(x, -1, False) ** 2)
bindings:
  torch:
    computes_in: float32
    forward: |
      dtype = x.dtype
      x = x.float()
      return (torch.logsumexp(x, -1).square().mean()).to(dtype)
    variants:
      stepwise:
        composed: true
        forward: |
          return torch.logsumexp(x, -1).square().mean()
