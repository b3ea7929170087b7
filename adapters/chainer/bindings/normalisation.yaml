batch_norm:
  forward: |
    others = tuple(i for i in range(x.ndim) if i != axis % x.ndim)
    if training:
        return F.batch_normalization(x, w, b, eps=eps, axis=others)
    return F.fixed_batch_normalization(x, w, b, mean, var, eps, others)
  unsupported:
    - {when: not affine, reason: F.batch_normalization requires gamma and beta}

group_norm:
  forward: F.moveaxis(F.group_normalization(F.moveaxis(x, axis, 1), groups, w, b, eps), 1, axis)
  unsupported:
    - {when: not affine, reason: F.group_normalization requires gamma and beta}

layer_norm:
  forward: |
    rows = F.reshape(x, (-1, w.size))
    return F.reshape(F.layer_normalization(rows, F.flatten(w), F.flatten(b), eps), x.shape)
  unsupported:
    - {when: not affine, reason: F.layer_normalization requires gamma and beta}

local_response_norm:
  forward: F.local_response_normalization(x, n, k, alpha, beta)
  unsupported:
    - {reason: its gradient is not differentiable, checks: [double_backward], error: ^NotImplementedError}
