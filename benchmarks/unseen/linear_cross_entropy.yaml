op: linear_cross_entropy
summary: The mean cross entropy of the logits x wᵀ.
params:
  tokens: [6]
  hidden: [16]
  vocabulary: [37]
inputs:
  x: {shape: [tokens, hidden]}
  w: {shape: [vocabulary, hidden]}
  target: {shape: [tokens], dtype: int64, range: [0, vocabulary - 1]}
dtypes: [float16, bfloat16]
reference: |
  logits = x @ w.T
  return np.mean(ref.logsumexp(logits, 1, False) - logits[np.arange(tokens), target])
bindings:
  torch:
    computes_in: float32
    forward: |
      dtype = x.dtype
      x, w = x.float(), w.float()
      return (F.cross_entropy(x @ w.T, target)).to(dtype)
    variants:
      stepwise:
        composed: true
        forward: |
          return F.cross_entropy(x @ w.T, target)
