op: lora_linear
summary: A linear layer with a low-rank update.
params:
  tokens: [5]
  features: [24]
  outputs: [12]
  rank: [4]
  scale: [0.3]
inputs:
  x: {shape: [tokens, features]}
  w: {shape: [features, outputs]}
  a: {shape: [features, rank]}
  b: {shape: [rank, outputs]}
dtypes: [float16, bfloat16]
reference: |
  return x @ w + scale * (x @ a @ b)
bindings:
  torch:
    computes_in: float32
    forward: |
      dtype = x.dtype
      x, w, a, b = x.float(), w.float(), a.float(), b.float()
      return (x @ w + scale * (x @ a @ b)).to(dtype)
    variants:
      stepwise:
        composed: true
        forward: |
          return x @ w + scale * (x @ a @ b)
