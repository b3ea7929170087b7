op: local_response_norm
summary: x (k + alpha s)^-beta, where s is the sum of x² over n neighbouring channels. alpha is not divided by n.
params:
  # An even window has n / 2 channels before its own, and one fewer after.
  n: [5, 3, 4]
  k: [2.0, 1.0]
  # Far above the usual 1e-4, at which the sum hardly shows.
  alpha: [0.3, 1.5]
  beta: [0.75, 0.5, 1.0]
  shape: [[2, 7, 3, 4], [3, 2, 1, 5]]
inputs:
  x: {shape: shape}
reference: |
  squares = np.pad(np.moveaxis(x * x, 1, 3), [[0, 0], [0, 0], [0, 0], [n // 2, (n - 1) // 2]])
  sums = np.moveaxis(np.sum(ref.windows(squares, [n]), axis=4), 3, 1)
  return x * (k + alpha * sums) ** -beta
bindings:
  torch: F.local_response_norm(x, n, alpha * n, beta, k)
  tensorflow:
    forward: |
      y = tf.nn.local_response_normalization(tf.transpose(x, (0, 2, 3, 1)), n // 2, k, alpha, beta)
      return tf.transpose(y, (0, 3, 1, 2))
    unsupported:
      - {when: n % 2 == 0, reason: "it takes a radius, so its windows are odd"}
  jax:
    forward: |
      padding = [(0, 0), (n // 2, (n - 1) // 2), (0, 0), (0, 0)]
      wide = x.astype(jnp.promote_types(x.dtype, jnp.float32))
      sums = jax.lax.reduce_window(wide * wide, 0.0, jax.lax.add, (1, n, 1, 1), (1, 1, 1, 1), padding)
      return (wide * (k + alpha * sums) ** -beta).astype(x.dtype)
    composed: true
  chainer:
    forward: F.local_response_normalization(x, n, k, alpha, beta)
    unsupported:
      - {reason: its gradient is not differentiable, checks: [double_backward], error: ^NotImplementedError}
