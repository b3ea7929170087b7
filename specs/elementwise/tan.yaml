op: tan
summary: The tangent.
params:
  shape: [[3, 67], [7], [2, 3, 4, 5]]
inputs:
  x: {shape: shape}
reference: np.tan(x)
bindings:
  torch: torch.tan(x)
  tensorflow: tf.math.tan(x)
  keras: keras.ops.tan(x)
  jax: jnp.tan(x)
  chainer: F.tan(x)
  nnabla: F.tan(x)
