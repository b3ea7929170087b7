op: log1p
summary: log(1 + x), accurate near 0.
params:
  shape: [[3, 67], [7], [2, 3, 4, 5]]
inputs:
  x: {shape: shape, range: [-1, .inf]}
reference: np.log1p(x)
bindings:
  torch: torch.log1p(x)
  tensorflow: tf.math.log1p(x)
  keras: keras.ops.log1p(x)
  jax: jnp.log1p(x)
  chainer: F.log1p(x)
