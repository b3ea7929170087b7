quantize_linear:
  forward: |
    limits = jnp.iinfo(to)
    return jnp.clip(jnp.rint(x / scale.reshape(along)) + zero.reshape(along), limits.min, limits.max).astype(to)
  composed: true

dequantize_linear:
  forward: (x.astype(scale.dtype) - zero.reshape(along)) * scale.reshape(along)
  composed: true

matmul_integer:
  forward: |
    a, b = a.astype("int32") - a_zero, b.astype("int32") - b_zero
    return a @ b
  composed: true

conv_integer:
  forward: |
    a, b = a.astype("int32") - a_zero, b.astype("int32") - b_zero
    return jax.lax.conv(jnp.pad(a, [(0, 0), (0, 0), *zip(pad, pad)]), b, (1, 1), "VALID")
  composed: true

qlinear_matmul:
  forward: |
    a, b = a.astype("int32") - a_zero, b.astype("int32") - b_zero
    limits = jnp.iinfo(zero.dtype)
    return jnp.clip(jnp.rint((a @ b) * scale) + zero, limits.min, limits.max).astype(zero.dtype)
  composed: true

qlinear_conv:
  forward: |
    a, b = a.astype("int32") - a_zero, b.astype("int32") - b_zero
    sums = jax.lax.conv(jnp.pad(a, [(0, 0), (0, 0), *zip(pad, pad)]), b, (1, 1), "VALID")
    limits = jnp.iinfo(zero.dtype)
    return jnp.clip(jnp.rint(sums * scale) + zero, limits.min, limits.max).astype(zero.dtype)
  composed: true

block_quantize:
  forward: |
    sizes = jax.lax.reduce_window(jnp.abs(x).astype("float32"), -np.inf, jax.lax.max, block, block, "VALID")
    scale = jnp.maximum(sizes, eps) / top
    values = jnp.clip(x / jnp.kron(scale, jnp.ones(block, "float32")), -top, top)
    return (jnp.rint(values) if to == "int8" else values).astype(to), scale
  composed: true
  computes_in: float32

block_dequantize:
  forward: (x.astype("float32") * jnp.kron(scale, jnp.ones(block, "float32"))).astype(like.dtype)
  composed: true

scaled_matmul:
  forward: |
    def scaled(x, scale):
        return x.astype("float32") * jnp.kron(scale, jnp.ones((len(x) // len(scale), x.shape[1] // scale.shape[1]), "float32"))
    return (scaled(a, scale_a) @ scaled(b, scale_b).T).astype(like.dtype)
  composed: true
