op: sinh
summary: The hyperbolic sine.
params:
  shape: [[3, 67], [7], [2, 3, 4, 5]]
inputs:
  x: {shape: shape}
reference: np.sinh(x)
bindings:
  torch: torch.sinh(x)
  tensorflow: tf.math.sinh(x)
  keras: keras.ops.sinh(x)
  jax: jnp.sinh(x)
  chainer: F.sinh(x)
  nnabla: F.sinh(x)
