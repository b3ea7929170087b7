op: asin
summary: The inverse sine.
params:
  shape: [[3, 67], [7], [2, 3, 4, 5]]
inputs:
  x: {shape: shape, range: [-1, 1]}
reference: np.arcsin(x)
bindings:
  torch: torch.asin(x)
  tensorflow: tf.math.asin(x)
  keras: keras.ops.arcsin(x)
  jax: jnp.arcsin(x)
  chainer: F.arcsin(x)
  nnabla: F.asin(x)
