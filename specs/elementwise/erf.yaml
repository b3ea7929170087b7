op: erf
summary: The error function.
params:
  shape: [[3, 67], [7], [2, 3, 4, 5]]
inputs:
  x: {shape: shape}
reference: ref.erf(x)
bindings:
  torch: torch.erf(x)
  tensorflow: tf.math.erf(x)
  keras: keras.ops.erf(x)
  jax: jax.scipy.special.erf(x)
  chainer: F.erf(x)
  nnabla: F.erf(x)
