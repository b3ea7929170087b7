op: sin
summary: The sine.
params:
  shape: [[3, 67], [7], [2, 3, 4, 5]]
inputs:
  x: {shape: shape}
reference: np.sin(x)
bindings:
  torch: torch.sin(x)
  tensorflow: tf.math.sin(x)
  keras: keras.ops.sin(x)
  jax: jnp.sin(x)
  chainer: F.sin(x)
  nnabla: F.sin(x)
