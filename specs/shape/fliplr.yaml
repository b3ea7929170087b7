op: fliplr
summary: x, reversed along its second axis.
params:
  shape: [[3, 67], [2, 3, 4, 5]]
inputs:
  x: {shape: shape}
reference: x[:, ::-1]
invalid:
  one_axis:
    inputs: {x: "x[0]"}
bindings:
  torch: torch.fliplr(x)
  tensorflow: tf.reverse(x, [1])
  keras: keras.ops.flip(x, 1)
  jax: jnp.fliplr(x)
  chainer: F.fliplr(x)
  nnabla: F.flip(x, [1])
