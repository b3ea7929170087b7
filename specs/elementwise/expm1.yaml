op: expm1
summary: exp(x) - 1, accurate near 0.
params:
  shape: [[3, 67], [7], [2, 3, 4, 5]]
inputs:
  x: {shape: shape}
reference: ref.strict_expm1(x)
bindings:
  torch: torch.expm1(x)
  tensorflow: tf.math.expm1(x)
  keras: keras.ops.expm1(x)
  jax: jnp.expm1(x)
  chainer: F.expm1(x)
