binary_cross_entropy_with_logits: |
  weight = None if pos_weight == 1 else x.new_tensor(pos_weight)
  return F.binary_cross_entropy_with_logits(x, target, reduction=reduction, pos_weight=weight)

cosine_similarity: F.cosine_similarity(a, b, axis)

cross_entropy: |
  ignored = {} if ignore_index is None else {"ignore_index": ignore_index}
  return F.cross_entropy(x, target, reduction=reduction, label_smoothing=label_smoothing, **ignored)

huber_loss: F.huber_loss(x, target, reduction, delta)
kl_divergence: F.kl_div(torch.log(q), p, reduction="none").sum(-1)
mse_loss: F.mse_loss(x, target, reduction=reduction)
cdist: torch.cdist(a, b, p)
pdist: F.pdist(x, p)
nll_loss: F.nll_loss(x, target, weight, ignore_index=-100 if ignore_index is None else ignore_index, reduction=reduction)
