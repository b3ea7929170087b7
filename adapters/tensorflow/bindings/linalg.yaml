cholesky:
  forward: tf.linalg.cholesky((a + tf.linalg.matrix_transpose(a)) / 2)
  unsupported:
    - {when: upper, reason: it gives the lower factor only}

dense:
  forward: |
    y = tf.matmul(x, w) if b is None else tf.nn.bias_add(tf.matmul(x, w), b)
    return y if activation == "linear" else getattr(tf.nn, activation)(y)
  composed: true

einsum: tf.einsum(equation, *(t for t in (a, b, c) if t is not None))
inverse: tf.linalg.inv(a)
logdet: tf.linalg.slogdet(a)[1]
matmul: tf.matmul(a, b, transpose_a, transpose_b)
solve: tf.linalg.solve(a, b)

triangular_solve:
  forward: tf.linalg.triangular_solve(a, b, lower, transpose_a)
  unsupported:
    - {when: unit_diagonal, reason: it always reads the diagonal}
