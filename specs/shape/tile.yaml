op: tile
summary: x, repeated whole repeats[i] times along axis i. The shorter of `repeats` and x's shape gains leading ones.
params:
  repeats: [[2, 3], [2], [2, 1, 2]]
  shape: [[3, 7], [2, 3, 1, 4]]
inputs:
  x: {shape: shape}
reference: np.tile(x, repeats)
invalid:
  negative_repeats:
    params: {repeats: [2, -1]}
bindings:
  torch: torch.tile(x, repeats)
  tensorflow: |
    # It wants one count for each axis.
    rank = max(len(x.shape), len(repeats))
    lift = lambda lengths: [1] * (rank - len(lengths)) + list(lengths)
    return tf.tile(tf.reshape(x, lift(x.shape)), lift(repeats))
  keras: keras.ops.tile(x, repeats)
  jax: jnp.tile(x, repeats)
  chainer: F.tile(x, tuple(repeats))
  nnabla: F.tile(x, repeats)
