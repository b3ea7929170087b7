binary_cross_entropy_with_logits: |
  weight = None if pos_weight == 1 else Tensor(pos_weight, dtype=x.dtype)
  return x.binary_crossentropy_logits(target, reduction, weight)

cross_entropy: |
  if ignore_index is None:
      return x.cross_entropy(target, reduction, label_smoothing)
  return x.sparse_categorical_crossentropy(target, ignore_index, label_smoothing, reduction)

mse_loss:
  forward: |
    loss = (x - target).square()
    return loss if reduction == "none" else getattr(loss, reduction)()
  composed: true
