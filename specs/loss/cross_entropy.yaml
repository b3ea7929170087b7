op: cross_entropy
summary: Minus the log-softmax of the logits x (batch, class) at each row's target class.
names: {onnx: SoftmaxCrossEntropyLoss}
params:
  reduction: [mean, none, sum]
  # Rows with this target have no loss, and the mean does not count them.
  ignore_index: [null, -100, 0]
  # The share of the target that is spread evenly over all classes.
  label_smoothing: [0.0, 0.2]
blocks:
  sizes:
    - {batch: 7, classes: 5}
    - {batch: 3, classes: 67}
inputs:
  x: {shape: [batch, classes]}
  target:
    shape: [batch]
    dtype: int64
    range: [0, classes - 1]
    value: target if ignore_index is None else np.where(np.arange(batch) % 3 == 1, ignore_index, target)
reference: |
  counted = target != ignore_index
  shifted = ref.shift(x, 1)
  log_p = shifted - np.log(np.sum(np.exp(shifted), 1, keepdims=True))
  loss = -log_p[np.arange(len(x)), target * counted]
  if label_smoothing:
      loss = (1 - label_smoothing) * loss - label_smoothing * np.mean(log_p, 1)
  loss = np.where(counted, loss, 0.0)
  return loss if reduction == "none" else np.sum(loss) / (np.sum(counted) if reduction == "mean" else 1)
invalid:
  target_too_large:
    inputs: {target: "np.where(target == target.max(), classes, target)"}
