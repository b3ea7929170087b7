op: atanh
summary: The inverse hyperbolic tangent.
params:
  shape: [[3, 67], [7], [2, 3, 4, 5]]
inputs:
  x: {shape: shape, range: [-1, 1]}
reference: (np.log1p(x) - np.log1p(-x)) / 2
bindings:
  torch: torch.atanh(x)
  tensorflow: tf.math.atanh(x)
  keras: keras.ops.arctanh(x)
  jax: jnp.arctanh(x)
  chainer: F.arctanh(x)
  nnabla: F.atanh(x)
