expert_routing:
  forward: |
    dtype, wide = logits.dtype, logits.astype(jnp.promote_types(logits.dtype, "float32"))
    chosen = jax.lax.top_k(logits, k)[1]
    weights = jnp.take_along_axis(jax.nn.softmax(wide) if scoring == "softmax" else jax.nn.sigmoid(wide), chosen, -1)
    return (weights / weights.sum(-1, keepdims=True) if renormalise else weights).astype(dtype), chosen
  composed: true

grouped_matmul:
  forward: jax.lax.ragged_dot(x, w, jnp.diff(ends, prepend=0).astype("int32"))
  unsupported:
    - {variant: [vmap, vmap_first, batched], error: ragged_dot vmap over any dim but 0, reason: vmap must map all three operands}
    - {checks: double_backward, error: Unimplemented grad_y_dims, reason: the gradient of the weights has no gradient}

selective_scan:
  forward: |
    dtype = u.dtype
    u, delta, a, b, c, d, z = (t if t is None else t.astype(jnp.promote_types(dtype, "float32")) for t in (u, delta, a, b, c, d, z))
    size = jax.nn.softplus(delta)[..., None]
    pairs = jnp.exp(size * a[:, None]), size * u[..., None] * b.mT[:, None]
    states = jax.lax.associative_scan(lambda p, q: (p[0] * q[0], q[0] * p[1] + q[1]), pairs, axis=2)[1]
    y = (states * c.mT[:, None]).sum(-1) + d[:, None] * u
    ys = y if z is None else y * jax.nn.silu(z), states[:, :, -1]
    return tuple(y.astype(dtype) for y in ys)
  composed: true

add_layer_norm:
  forward: |
    wide = lambda t: t.astype(jnp.promote_types(t.dtype, "float32"))
    total = wide(x) + residual
    y = jax.nn.standardize(total, epsilon=eps, algorithm="stable") * w + b
    return y.astype(x.dtype), total.astype(x.dtype)
  composed: true

add_rms_norm:
  forward: |
    wide = lambda t: t.astype(jnp.promote_types(t.dtype, "float32"))
    total = wide(x) + residual
    y = total * jax.lax.rsqrt(jnp.square(total).mean(-1, keepdims=True) + eps) * w
    return y.astype(x.dtype), total.astype(x.dtype)
  composed: true

linear_cross_entropy:
  forward: |
    wide = lambda t: t.astype(jnp.promote_types(t.dtype, "float32"))
    logits = wide(x) @ wide(w).T + (0 if b is None else wide(b))
    logits, counts = softcap * jnp.tanh(logits / softcap) if softcap else logits, target >= 0
    losses = jnp.where(counts, -jnp.take_along_axis(jax.nn.log_softmax(logits), (target * counts)[:, None], 1)[:, 0], 0)
    return (losses if reduction == "none" else losses.sum() / (counts.sum() if reduction == "mean" else 1)).astype(x.dtype)
  composed: true
