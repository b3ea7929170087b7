op: exp
summary: The exponential function.
params:
  shape: [[3, 67], [7], [2, 3, 4, 5]]
inputs:
  x: {shape: shape}
reference: np.exp(x)
bindings:
  torch: torch.exp(x)
  tensorflow: tf.math.exp(x)
  keras: keras.layers.Activation("exponential")(x)
  jax: jnp.exp(x)
  chainer: F.exp(x)
  nnabla: F.exp(x)
