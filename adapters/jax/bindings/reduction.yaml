cumprod:
  forward: jax.lax.cumprod(x, axis % x.ndim, reverse)
  unsupported:
    - {when: exclusive, reason: it has no exclusive form}

cumsum:
  forward: jax.lax.cumsum(x, axis % x.ndim, reverse)
  unsupported:
    - {when: exclusive, reason: it has no exclusive form}

log_softmax: jax.nn.log_softmax(x, axis)
logsumexp: jax.nn.logsumexp(x, axes, keepdims=keepdims)
max: jnp.max(x, axes, keepdims=keepdims)
mean: jnp.mean(x, axes, keepdims=keepdims)
min: jnp.min(x, axes, keepdims=keepdims)
norm: jnp.linalg.vector_norm(x, axis=axis, keepdims=keepdims, ord=p)
prod: jnp.prod(x, axes, keepdims=keepdims, promote_integers=False)
sort: jnp.sort(x, axis, descending=descending), jnp.argsort(x, axis, descending=descending)
std: jnp.std(x, axes, ddof=ddof, keepdims=keepdims)
sum: jnp.sum(x, axes, keepdims=keepdims, promote_integers=False)

top_k:
  forward: tuple(jax.lax.top_k(x, k))
  unsupported:
    - {when: not largest, reason: it finds only the largest}

var: jnp.var(x, axes, ddof=ddof, keepdims=keepdims)
any: jnp.any(x, axes, keepdims=keepdims)
all: jnp.all(x, axes, keepdims=keepdims)
count_nonzero: jnp.count_nonzero(x, axes)

sum_of_squares:
  forward: jnp.sum(jnp.square(x), axes, keepdims=keepdims)
  composed: true

log_sum:
  forward: |
    dtype = x.dtype
    x = x.astype(jnp.promote_types(dtype, "float32"))
    y = jnp.log(jnp.sum(x, axes, keepdims=keepdims))
    return y.astype(dtype)
  composed: true

argmax: jnp.argmax(x, axis, keepdims=keepdims)

max_with_indices:
  forward: jnp.max(x, axis, keepdims=keepdims), jnp.argmax(x, axis, keepdims=keepdims)
  composed: true

argmin: jnp.argmin(x, axis, keepdims=keepdims)

min_with_indices:
  forward: jnp.min(x, axis, keepdims=keepdims), jnp.argmin(x, axis, keepdims=keepdims)
  composed: true

logcumsumexp: jax.lax.cumlogsumexp(x, axis % x.ndim)
diff: jnp.diff(x, n, axis)
