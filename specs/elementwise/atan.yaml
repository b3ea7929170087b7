op: atan
summary: The inverse tangent.
params:
  shape: [[3, 67], [7], [2, 3, 4, 5]]
inputs:
  x: {shape: shape}
reference: np.arctan(x)
bindings:
  torch: torch.atan(x)
  tensorflow: tf.math.atan(x)
  keras: keras.ops.arctan(x)
  jax: jnp.arctan(x)
  chainer: F.arctan(x)
  nnabla: F.atan(x)
