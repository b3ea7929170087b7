op: binary_cross_entropy_with_logits
summary: -pos_weight target log(sigmoid(x)) - (1 - target) log(1 - sigmoid(x)).
params:
  reduction: [none, mean, sum]
  # The target is a probability, and is differentiated; otherwise it is 0 or 1.
  soft: [false, true]
  pos_weight: [1.0, 2.5]
  shape: [[3, 67], [2, 3, 4, 5]]
inputs:
  x: {shape: shape}
  target: {shape: shape, range: [0, 1], value: target if soft else np.round(target), constant: not soft}
reference: |
  # -log(1 - sigmoid(x)) = x - log(sigmoid(x))
  loss = (1 - target) * x + (1 + (pos_weight - 1) * target) * np.logaddexp(0.0, -x)
  return loss if reduction == "none" else getattr(np, reduction)(loss)
bindings:
  torch: |
    weight = None if pos_weight == 1 else x.new_tensor(pos_weight)
    return F.binary_cross_entropy_with_logits(x, target, reduction=reduction, pos_weight=weight)
  tensorflow: |
    if pos_weight == 1:
        loss = tf.nn.sigmoid_cross_entropy_with_logits(target, x)
    else:
        loss = tf.nn.weighted_cross_entropy_with_logits(target, x, pos_weight)
    return loss if reduction == "none" else getattr(tf, f"reduce_{reduction}")(loss)
  keras:
    # Keras's losses average over the last axis first.
    forward: keras.losses.BinaryCrossentropy(True, reduction=reduction, dtype=x.dtype.name)(target[..., None], x[..., None])
    unsupported:
      - {when: pos_weight != 1, reason: it has no pos_weight}
  chainer:
    forward: |
      loss = F.sigmoid_cross_entropy(x, target.array.astype(np.int32), reduce="mean" if reduction == "mean" else "no")
      return F.sum(loss) if reduction == "sum" else loss
    unsupported: &plain_only
      - {when: soft or pos_weight != 1, reason: "it takes integer targets, and has no pos_weight"}
  nnabla:
    forward: |
      loss = F.sigmoid_cross_entropy(x, target)
      return loss if reduction == "none" else getattr(F, reduction)(loss)
    unsupported: *plain_only
