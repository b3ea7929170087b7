op: silu
summary: x sigmoid(x), also called swish.
params:
  shape: [[3, 67], [7], [2, 3, 4, 5]]
inputs:
  x: {shape: shape}
reference: x * ref.sigmoid(x)
bindings:
  torch: F.silu(x)
  tensorflow: tf.nn.silu(x)
  keras: keras.layers.Activation("silu")(x)
  jax: jax.nn.silu(x)
  chainer: F.swish(x, np.ones((), x.dtype))
  nnabla: F.swish(x)
