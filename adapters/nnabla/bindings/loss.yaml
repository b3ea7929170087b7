binary_cross_entropy_with_logits:
  forward: |
    loss = F.sigmoid_cross_entropy(x, target)
    return loss if reduction == "none" else getattr(F, reduction)(loss)
  unsupported:
    - {when: soft or pos_weight != 1, reason: "it takes integer targets, and has no pos_weight"}

cross_entropy:
  forward: |
    loss = F.softmax_cross_entropy(x, target.reshape((-1, 1)), 1)
    return F.reshape(loss, target.shape, inplace=False) if reduction == "none" else getattr(F, reduction)(loss)
  unsupported:
    - {when: ignore_index is not None or label_smoothing > 0, reason: it has no ignore_index or label smoothing}

huber_loss: |
  # Its definition is twice the usual one.
  loss = F.huber_loss(x, target, delta) / 2
  return loss if reduction == "none" else getattr(F, reduction)(loss)

kl_divergence: F.reshape(F.kl_multinomial(p, q, p.ndim - 1), p.shape[:-1], inplace=False)

mse_loss: |
  loss = F.squared_error(x, target)
  return loss if reduction == "none" else getattr(F, reduction)(loss)
