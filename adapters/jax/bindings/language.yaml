expert_routing:
  forward: |
    best, chosen = jax.lax.top_k(logits, k)
    if scoring == "softmax":
        return jnp.exp(best - jax.nn.logsumexp(best if renormalise else logits, -1, keepdims=True)), chosen
    weights = jax.nn.sigmoid(best)
    return weights / weights.sum(-1, keepdims=True) if renormalise else weights, chosen
  composed: true

grouped_matmul: jax.lax.ragged_dot(x, w, jnp.diff(ends, prepend=0).astype("int32"))

selective_scan:
  forward: |
    size = jax.nn.softplus(delta)[..., None]
    pairs = jnp.exp(size * a[:, None]), size * u[..., None] * b.mT[:, None]
    states = jax.lax.associative_scan(lambda p, q: (p[0] * q[0], q[0] * p[1] + q[1]), pairs, axis=2)[1]
    y = (states * c.mT[:, None]).sum(-1) + d[:, None] * u
    return y if z is None else y * jax.nn.silu(z), states[:, :, -1]
  composed: true
