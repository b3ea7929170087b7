op: modulated_layer_norm
summary: A layer norm whose scale and shift differ for each sample, as in diffusion transformers.
params:
  batch: [2]
  tokens: [5]
  hidden: [24]
  eps: [1e-6]
inputs:
  x: {shape: [batch, tokens, hidden]}
  scale: {shape: [batch, 1, hidden]}
  shift: {shape: [batch, 1, hidden]}
dtypes: [float16, bfloat16]
reference: |
  centred = x - np.mean(x, -1, keepdims=True)
  return centred / np.sqrt(np.mean(centred**2, -1, keepdims=True) + eps) * (1 + scale) + shift
bindings:
  torch:
    computes_in: float32
    forward: |
      dtype = x.dtype
      x, scale, shift = x.float(), scale.float(), shift.float()
      return (F.layer_norm(x, x.shape[-1:], eps=eps) * (1 + scale) + shift).to(dtype)
    variants:
      stepwise:
        composed: true
        forward: |
          return F.layer_norm(x, x.shape[-1:], eps=eps) * (1 + scale) + shift
