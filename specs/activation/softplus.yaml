op: softplus
summary: A smooth relu, log(1 + exp(beta x)) / beta.
params:
  beta: [1.0, 2.5]
  shape: [[3, 67], [7], [2, 3, 4, 5]]
inputs:
  x: {shape: shape}
reference: np.logaddexp(0.0, beta * x) / beta
bindings:
  torch: F.softplus(x, beta)
  tensorflow:
    forward: tf.math.softplus(x)
    unsupported:
      - {when: beta != 1, reason: tf.math.softplus has no beta}
  keras:
    forward: keras.layers.Activation("softplus")(x)
    unsupported:
      - {when: beta != 1, reason: Keras's softplus has no beta}
  jax:
    forward: jax.nn.softplus(x)
    unsupported:
      - {when: beta != 1, reason: jax.nn.softplus has no beta}
  chainer: F.softplus(x, beta)
  nnabla: F.softplus(x, beta)
