op: entropy
summary: The entropy of the softmax of each row.
params:
  shape: [[4, 48], [2, 3, 20]]
inputs:
  x: {shape: shape}
dtypes: [float16, bfloat16]
reference: |
  log_p = x - ref.logsumexp(x, -1, True)
  return -np.sum(np.exp(log_p) * log_p, -1)
bindings:
  torch:
    computes_in: float32
    forward: |
      dtype = x.dtype
      x = x.float()
      log_p = F.log_softmax(x, -1)
      return (-(log_p.exp() * log_p).sum(-1)).to(dtype)
    variants:
      stepwise:
        composed: true
        forward: |
          log_p = F.log_softmax(x, -1)
          return -(log_p.exp() * log_p).sum(-1)
