op: reshape
summary: The same elements, in row-major order, under a new shape. One length may be -1, for what is left.
blocks:
  sizes:
    - {shape: [2, 3, 4, 5], new_shape: [2, -1, 3]}
    - {shape: [4, 6], new_shape: [3, 2, 1, 4]}
    - {shape: [3, 67], new_shape: [-1]}
inputs:
  x: {shape: shape}
reference: np.reshape(x, new_shape)
invalid:
  sizes_differ:
    params: {new_shape: [7, 17]}
  remainder:
    params: {new_shape: [7, -1]}
bindings:
  torch: torch.reshape(x, new_shape)
  tensorflow: tf.reshape(x, new_shape)
  keras: |
    # The layer keeps the batch axis.
    keeps_batch = new_shape[0] == x.shape[0]
    return keras.layers.Reshape(new_shape[1:])(x) if keeps_batch else keras.ops.reshape(x, new_shape)
  jax: jnp.reshape(x, new_shape)
  chainer: F.reshape(x, tuple(new_shape))
  nnabla:
    forward: F.reshape(x, new_shape)
    variants:
      copy: {forward: "F.reshape(x, new_shape, inplace=False)"}
