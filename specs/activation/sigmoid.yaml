op: sigmoid
summary: The logistic function, 1 / (1 + exp(-x)).
params:
  shape: [[3, 67], [7], [2, 3, 4, 5]]
inputs:
  x: {shape: shape}
reference: ref.sigmoid(x)
bindings:
  torch: torch.sigmoid(x)
  tensorflow: tf.sigmoid(x)
  keras: keras.layers.Activation("sigmoid")(x)
  jax: jax.nn.sigmoid(x)
  chainer: F.sigmoid(x)
  nnabla: F.sigmoid(x)
