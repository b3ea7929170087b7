op: inverse
summary: The inverse of each square matrix.
blocks:
  sizes:
    - {batch: [], n: 5}
    - {batch: [2, 3], n: 3}
inputs:
  # Finite and far from singular: a dominant diagonal, moved down a row so that elimination must pivot.
  a:
    shape: batch + [n, n]
    range: [-.inf, .inf]
    value: np.roll(a + np.eye(n) * (1 + 2 * np.sum(np.abs(a), -1, keepdims=True)), 1, -2)
reference: np.linalg.inv(a)
invalid:
  not_square:
    inputs: {a: "a[:, 1:]"}
bindings:
  torch:
    forward: torch.linalg.inv(a)
    unsupported:
      - {dtypes: [float16, bfloat16], error: Low precision dtypes not supported, reason: LAPACK has no such dtype}
  tensorflow: tf.linalg.inv(a)
  keras: keras.ops.inv(a)
  jax:
    forward: jnp.linalg.inv(a)
    unsupported:
      - {dtypes: [float16, bfloat16], error: Unsupported dtype, reason: LAPACK has no such dtype}
  chainer: F.inv(a) if a.ndim == 2 else F.batch_inv(a.reshape(-1, *a.shape[-2:])).reshape(a.shape)
  nnabla: F.reshape(F.batch_inv(F.reshape(a, (-1, *a.shape[-2:]), inplace=False)), a.shape, inplace=False)
