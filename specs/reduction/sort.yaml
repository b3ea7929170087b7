op: sort
summary: The elements in order along an axis, and where each came from. NaN counts as the largest.
params:
  axis: [-1, 0]
  descending: [false, true]
  shape: [[3, 19], [2, 3, 4, 5]]
inputs:
  x: {shape: shape}
reference: |
  indices = np.argsort(x, axis)
  indices = np.flip(indices, axis) if descending else indices
  return np.take_along_axis(x, indices, axis), indices
bindings:
  torch: tuple(torch.sort(x, axis, descending))
  tensorflow: |
    direction = "DESCENDING" if descending else "ASCENDING"
    return tf.sort(x, axis, direction), tf.argsort(x, axis, direction)
  keras:
    forward: keras.ops.sort(x, axis), keras.ops.argsort(x, axis)
    unsupported:
      - {when: descending, reason: keras.ops.sort only ascends}
  jax: jnp.sort(x, axis, descending=descending), jnp.argsort(x, axis, descending=descending)
  nnabla: F.sort(x, axis, descending, with_index=True)
