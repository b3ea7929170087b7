op: maximum
summary: The larger of a and b, and NaN if either is NaN.
blocks:
  sizes:
    - {shape_a: [3, 67], shape_b: [3, 67]}
    - {shape_a: [2, 3, 4, 5], shape_b: [1, 3, 1, 5]}
inputs:
  a: {shape: shape_a}
  b: {shape: shape_b}
reference: np.maximum(a, b)
bindings:
  torch: torch.maximum(a, b)
  tensorflow: tf.maximum(a, b)
  # The layer does not broadcast the batch axis.
  keras: keras.layers.Maximum()([a, b]) if a.shape == b.shape else keras.ops.maximum(a, b)
  jax: jnp.maximum(a, b)
  chainer: F.maximum(a, b)
  nnabla: F.maximum2(a, b)
