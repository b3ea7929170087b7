avg_pool2d:
  forward: |
    whole = lambda pair, rest: (rest, rest, *pair) if data_format == "NCHW" else (rest, *pair, rest)
    padding = whole(sides, (0, 0))
    sums = lambda t: jax.lax.reduce_window(t, 0.0, jax.lax.add, whole(kernel, 1), whole(stride, 1), padding)
    return sums(x) / (kernel[0] * kernel[1] if count_pad else sums(jnp.ones_like(x)))
  composed: true
  unsupported:
    - {when: overhangs, reason: its windows cannot overhang the padding}

global_avg_pool1d:
  forward: jnp.mean(x, data_format.index("W"), keepdims=keepdims)
  composed: true

max_pool1d: jax.lax.reduce_window(x, -np.inf, jax.lax.max, (1, 1, kernel), (1, 1, stride), [(0, 0), (0, 0), (pad, pad)])

max_pool2d: |
  whole = lambda pair, rest: (rest, rest, *pair) if data_format == "NCHW" else (rest, *pair, rest)
  padding = "SAME" if pad == "same" else whole(sides, (0, 0))
  return jax.lax.reduce_window(x, -np.inf, jax.lax.max, whole(kernel, 1), whole(stride, 1), padding)

max_pool3d: jax.lax.reduce_window(x, -np.inf, jax.lax.max, (1, 1, *kernel), (1, 1, *stride), [(0, 0), (0, 0), *zip(pad, pad)])
