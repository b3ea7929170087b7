op: minimum
summary: The smaller of a and b, and NaN if either is NaN.
blocks:
  sizes:
    - {shape_a: [3, 67], shape_b: [3, 67]}
    - {shape_a: [2, 3, 4, 5], shape_b: [1, 3, 1, 5]}
inputs:
  a: {shape: shape_a}
  b: {shape: shape_b}
reference: np.minimum(a, b)
bindings:
  torch: torch.minimum(a, b)
  tensorflow: tf.minimum(a, b)
  # The layer does not broadcast the batch axis.
  keras: keras.layers.Minimum()([a, b]) if a.shape == b.shape else keras.ops.minimum(a, b)
  jax: jnp.minimum(a, b)
  chainer: F.minimum(a, b)
  nnabla: F.minimum2(a, b)
