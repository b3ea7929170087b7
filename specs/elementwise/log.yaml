op: log
summary: The natural logarithm.
params:
  shape: [[3, 67], [7], [2, 3, 4, 5]]
inputs:
  x: {shape: shape, range: [0, .inf]}
reference: np.log(x)
bindings:
  torch: torch.log(x)
  tensorflow: tf.math.log(x)
  keras: keras.ops.log(x)
  jax: jnp.log(x)
  chainer: F.log(x)
  nnabla: F.log(x)
