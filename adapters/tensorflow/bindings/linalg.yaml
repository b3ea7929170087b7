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

outer: tf.experimental.numpy.outer(a, b)
tensordot: tf.tensordot(a, b, axes)
cross: tf.linalg.cross(a, b)

trace:
  forward: tf.linalg.trace(x)
  unsupported:
    - {when: offset != 0, reason: it has only the main diagonal}

det: tf.linalg.det(a)
slogdet: tuple(tf.linalg.slogdet(a))
eigvalsh: tf.linalg.eigvalsh((a + tf.linalg.matrix_transpose(a)) / 2)
eigh: tuple(tf.linalg.eigh((a + tf.linalg.matrix_transpose(a)) / 2))
svdvals: tf.linalg.svd(a, compute_uv=False)

svd: |
  s, u, v = tf.linalg.svd(a)
  return u, s, tf.linalg.adjoint(v)

qr: tuple(tf.linalg.qr(a))
pinv: tf.linalg.pinv(a)

matrix_norm:
  forward: tf.norm(a, kind, (-2, -1))
  unsupported:
    - {when: order == "nuc", reason: it has no nuclear norm}

matrix_rank: tf.linalg.matrix_rank(a, share * tf.linalg.svd(a, compute_uv=False)[..., :1])
eigvals: tf.linalg.eigvals(a)
eig: tuple(tf.linalg.eig(a))
