op: linear_cross_entropy
summary: cross_entropy of the logits x wᵀ + b, which a fused kernel never holds whole.
description: |
  x is (tokens, hidden) and w is (classes, hidden). With a `softcap`, a logit s becomes softcap * tanh(s / softcap).
  A token whose target is `ignore_index` has a loss of 0, and does not count in the mean.
params:
  reduction: [mean, none, sum]
  ignore_index: [null, -100]
  bias: [false, true]
  softcap: [null, 2.0]
  tokens: [7]
  hidden: [6]
  classes: [19]
fixed: [ignore_index, softcap]
inputs:
  x: {shape: [tokens, hidden]}
  w: {shape: [classes, hidden]}
  b: {shape: [classes], when: bias}
  target:
    shape: [tokens]
    dtype: int64
    range: [0, classes - 1]
    value: target if ignore_index is None else np.where(np.arange(tokens) % 3 == 1, ignore_index, target)
reference: |
  logits = x @ w.T if b is None else x @ w.T + b
  logits, counts = softcap * np.tanh(logits / softcap) if softcap else logits, target != ignore_index
  losses = np.where(counts, ref.logsumexp(logits, -1) - logits[np.arange(len(x)), np.where(counts, target, 0)], 0.0)
  return losses if reduction == "none" else np.sum(losses) / (np.sum(counts) if reduction == "mean" else 1)
grids:
  - dtypes: [bfloat16]
    regime: initialised
    rows:
      - {tokens: 64, hidden: 768, classes: 32000, ignore_index: -100}
