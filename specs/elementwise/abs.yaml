op: abs
summary: The absolute value.
params:
  shape: [[3, 67], [7], [2, 3, 4, 5]]
inputs:
  x: {shape: shape}
reference: np.abs(x)
bindings:
  torch: torch.abs(x)
  tensorflow: tf.abs(x)
  keras: keras.ops.abs(x)
  jax: jnp.abs(x)
  chainer: F.absolute(x)
  nnabla: F.abs(x)
