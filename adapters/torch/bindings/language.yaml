add_rms_norm:
  forward: |
    total = x + residual
    return F.rms_norm(total, w.shape, w, eps), total
  composed: true

add_layer_norm:
  forward: |
    total = x + residual
    return F.layer_norm(total, w.shape, w, b, eps), total
  composed: true

geglu:
  forward: F.gelu(gate, approximate="tanh" if approximate else "none") * x
  composed: true

linear_cross_entropy:
  forward: |
    dtype = x.dtype
    x, w, b = (t if t is None else t.to(torch.promote_types(dtype, torch.float32)) for t in (x, w, b))
    logits = F.linear(x, w, b)
    logits = softcap * torch.tanh(logits / softcap) if softcap else logits
    y = F.cross_entropy(logits, target, ignore_index=ignore_index or -100, reduction=reduction)
    return y.to(dtype)
  composed: true

expert_routing:
  forward: |
    chosen, wide = logits.topk(k).indices, logits.to(torch.promote_types(logits.dtype, torch.float32))
    weights = (wide.softmax(-1) if scoring == "softmax" else wide.sigmoid()).gather(-1, chosen)
    return (weights / weights.sum(-1, keepdim=True) if renormalise else weights).to(logits.dtype), chosen
  composed: true

grouped_matmul:
  forward: torch.cat([rows @ matrix for rows, matrix in zip(x.split(sizes), w)])
  composed: true

indexed_matmul:
  forward: |
    y = torch.einsum("tk,ekn->ten", x, w).take_along_dim(chosen[..., None], 1)
    return y if b is None else y + b[chosen]
  composed: true

causal_conv1d:
  forward: |
    dtype = x.dtype
    x, w, b, state = (t if t is None else t.to(torch.promote_types(dtype, torch.float32)) for t in (x, w, b, state))
    seen = F.pad(x, [w.shape[1] - 1, 0]) if state is None else torch.cat([state, x], -1)
    y = F.conv1d(seen, w[:, None], b, groups=len(w))
    ys = F.silu(y) if activation == "silu" else y, seen[..., x.shape[2] :]
    return tuple(y.to(dtype) for y in ys)
  composed: true

selective_scan:
  forward: |
    dtype = u.dtype
    u, delta, a, b, c, d, z = (t if t is None else t.to(torch.promote_types(dtype, torch.float32)) for t in (u, delta, a, b, c, d, z))
    size = F.softplus(delta, threshold=40)
    decays, inflows = torch.einsum("bdt,dn->tbdn", size, a).exp(), torch.einsum("bdt,bnt->tbdn", size * u, b)
    states = [inflows[0]]
    for decay, inflow in zip(decays[1:], inflows[1:]):
        states.append(decay * states[-1] + inflow)
    y = torch.einsum("tbdn,bnt->bdt", torch.stack(states), c) + d[:, None] * u
    ys = y if z is None else y * F.silu(z), states[-1]
    return tuple(y.to(dtype) for y in ys)
  composed: true

adam_step:
  forward: |
    p, m, v = p.clone(), m.clone(), v.clone()
    options = dict(lr=lr, beta1=beta1, beta2=beta2, eps=eps, weight_decay=weight_decay, amsgrad=False, maximize=False)
    torch.optim._functional.adam([p], [g], [m], [v], [], [torch.tensor(step - 1.0)], decoupled_weight_decay=decoupled, **options)
    return p, m, v
  unsupported:
    - {variant: vmap_first, error: is not possible because there exists a Tensor, reason: it updates the moments in place}
