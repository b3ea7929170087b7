op: tanh
summary: The hyperbolic tangent.
params:
  shape: [[3, 67], [7], [2, 3, 4, 5], []]
inputs:
  x: {shape: shape}
reference: np.tanh(x)
bindings:
  torch: torch.tanh(x)
  tensorflow: tf.tanh(x)
  keras: keras.layers.Activation("tanh")(x)
  jax: jnp.tanh(x)
  chainer: F.tanh(x)
  nnabla: F.tanh(x)
