op: cos
summary: The cosine.
params:
  shape: [[3, 67], [7], [2, 3, 4, 5]]
inputs:
  x: {shape: shape}
reference: np.cos(x)
bindings:
  torch: torch.cos(x)
  tensorflow: tf.math.cos(x)
  keras: keras.ops.cos(x)
  jax: jnp.cos(x)
  chainer: F.cos(x)
  nnabla: F.cos(x)
