op: nll_loss
summary: Minus each row's entry at its target, times that class's weight. The mean divides by the sum of those weights.
names: {onnx: NegativeLogLikelihoodLoss}
params:
  reduction: [mean, none, sum]
  ignore_index: [null, 1]
  weighted: [false, true]
  batch: [7]
  classes: [5]
fixed: [ignore_index]
inputs:
  x: {shape: [batch, classes]}
  target: {shape: [batch], dtype: int64, range: [0, classes - 1]}
  weight: {shape: [classes], range: [0.25, 4], when: weighted, constant: true}
reference: |
  counts = target != ignore_index
  safe = np.where(counts, target, 0)
  shares = np.where(counts, 1.0 if weight is None else weight[safe], 0.0)
  losses = np.where(counts, -x[np.arange(len(x)), safe], 0.0) * shares
  return losses if reduction == "none" else np.sum(losses) / (np.sum(shares) if reduction == "mean" else 1)
