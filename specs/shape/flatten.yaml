op: flatten
summary: The axes from `axis` on, merged into one in row-major order.
params:
  axis: [1, 0, 2]
  shape: [[2, 3, 4, 5], [3, 2, 7]]
inputs:
  x: {shape: shape}
reference: np.reshape(x, (*x.shape[:axis], -1))
bindings:
  torch: torch.flatten(x, axis)
  tensorflow: tf.reshape(x, [*x.shape[:axis], -1])
  keras: keras.layers.Flatten()(x) if axis == 1 else keras.ops.reshape(x, [*x.shape[:axis], -1])
  jax: jax.lax.collapse(x, axis)
  chainer: F.flatten(x) if axis == 0 else F.reshape(x, (*x.shape[:axis], -1))
  nnabla: F.reshape(x, (*x.shape[:axis], -1), inplace=False)
