binary_cross_entropy_with_logits:
  forward: |
    loss = F.sigmoid_cross_entropy(x, target.array.astype(np.int32), reduce="mean" if reduction == "mean" else "no")
    return F.sum(loss) if reduction == "sum" else loss
  unsupported:
    - {when: soft or pos_weight != 1, reason: "it takes integer targets, and has no pos_weight"}

cross_entropy:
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

huber_loss: |
  loss = F.huber_loss(x, target, delta, "no")
  return loss if reduction == "none" else getattr(F, reduction)(loss)

mse_loss: |
  if reduction == "mean":
      return F.mean_squared_error(x, target)
  loss = F.squared_error(x, target)
  return F.sum(loss) if reduction == "sum" else loss
