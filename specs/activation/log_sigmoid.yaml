op: log_sigmoid
summary: log(sigmoid(x)), without underflow in the sigmoid.
params:
  shape: [[3, 67], [7], [2, 3, 4, 5]]
inputs:
  x: {shape: shape}
reference: -np.logaddexp(0.0, -x)
bindings:
  torch: F.logsigmoid(x)
  tensorflow: tf.math.log_sigmoid(x)
  keras: keras.layers.Activation("log_sigmoid")(x)
  jax: jax.nn.log_sigmoid(x)
  nnabla: F.log_sigmoid(x)
