op: cross_entropy
summary: Minus the log-softmax of the logits x (batch, class) at each row's target class.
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
bindings:
  torch: |
    ignored = {} if ignore_index is None else {"ignore_index": ignore_index}
    return F.cross_entropy(x, target, reduction=reduction, label_smoothing=label_smoothing, **ignored)
  tensorflow:
    forward: |
      loss = tf.nn.sparse_softmax_cross_entropy_with_logits(target, x)
      return loss if reduction == "none" else getattr(tf, f"reduce_{reduction}")(loss)
    unsupported: &plain_only
      - {when: ignore_index is not None or label_smoothing > 0, reason: it has no ignore_index or label smoothing}
  keras: |
    loss = keras.losses.SparseCategoricalCrossentropy(
        True, ignore_index, reduction, label_smoothing=label_smoothing, dtype=x.dtype.name
    )
    return loss(target, x)
  chainer:
    forward: |
      ignored = {} if ignore_index is None else {"ignore_label": ignore_index}
      loss = F.softmax_cross_entropy(x, target, reduce="mean" if reduction == "mean" else "no", **ignored)
      return F.sum(loss) if reduction == "sum" else loss
    unsupported:
      - &no_smoothing {when: label_smoothing > 0, reason: it has no label smoothing}
      - {checks: [double_backward], error: enable_double_backprop=False, reason: it needs enable_double_backprop}
    variants:
      double_backprop:
        forward: |
          ignored = {} if ignore_index is None else {"ignore_label": ignore_index}
          reduce = "mean" if reduction == "mean" else "no"
          loss = F.softmax_cross_entropy(x, target, reduce=reduce, enable_double_backprop=True, **ignored)
          return F.sum(loss) if reduction == "sum" else loss
        unsupported: [*no_smoothing]
  nnabla:
    forward: |
      loss = F.softmax_cross_entropy(x, target.reshape((-1, 1)), 1)
      return F.reshape(loss, target.shape, inplace=False) if reduction == "none" else getattr(F, reduction)(loss)
    unsupported: *plain_only
