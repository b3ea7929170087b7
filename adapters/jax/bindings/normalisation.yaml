batch_norm:
  forward: |
    x = jnp.moveaxis(x, axis, -1)
    y = jax.nn.standardize(x, tuple(range(x.ndim - 1)), mean, var, eps)
    return jnp.moveaxis(y * w + b if affine else y, -1, axis)
  composed: affine

layer_norm:
  forward: |
    y = jax.nn.standardize(x, tuple(range(x.ndim))[axis:], epsilon=eps)
    return y * w + b if affine else y
  composed: affine
  variants:
    stable:
      forward: |
        y = jax.nn.standardize(x, tuple(range(x.ndim))[axis:], epsilon=eps, algorithm="stable")
        return y * w + b if affine else y
      composed: affine
      when: axis == -1 and eps == 1e-5
      unsupported:
        - {error: "problematic value is of type <class 'str'>|unexpected keyword argument 'algorithm'", reason: this JAX has only one algorithm}

local_response_norm:
  forward: |
    padding = [(0, 0), (n // 2, (n - 1) // 2), (0, 0), (0, 0)]
    wide = x.astype(jnp.promote_types(x.dtype, jnp.float32))
    sums = jax.lax.reduce_window(wide * wide, 0.0, jax.lax.add, (1, n, 1, 1), (1, 1, 1, 1), padding)
    return (wide * (k + alpha * sums) ** -beta).astype(x.dtype)
  composed: true

standardize: jax.nn.standardize(x, tuple(axes), epsilon=eps, algorithm="stable")
