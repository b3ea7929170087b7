binary_cross_entropy_with_logits:
  forward: nn.losses.binary_cross_entropy(x, target, reduction=reduction)
  unsupported:
    - {when: pos_weight != 1, reason: it has no weight for the positive class}

cosine_similarity: nn.losses.cosine_similarity_loss(a, b, axis)

cross_entropy:
  forward: nn.losses.cross_entropy(x, target, label_smoothing=label_smoothing, reduction=reduction)
  unsupported:
    - {when: ignore_index is not None, reason: it ignores no class}

huber_loss: nn.losses.huber_loss(x, target, delta, reduction)
mse_loss: nn.losses.mse_loss(x, target, reduction)
