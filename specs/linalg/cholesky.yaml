op: cholesky
summary: The triangular L, with a positive diagonal, for which L @ L.T is the symmetric part of a.
params:
  # Gives L.T instead.
  upper: [false, true]
blocks:
  sizes:
    - {batch: [], n: 5}
    - {batch: [2, 3], n: 3}
inputs:
  # Finite and positive definite: symmetric, with a dominant diagonal.
  a:
    shape: batch + [n, n]
    range: [-.inf, .inf]
    value: (a + a.mT) / 2 + np.eye(n) * (1 + np.sum(np.abs(a + a.mT), -1, keepdims=True))
# Frameworks read one triangle or both. Taking the symmetric part gives them all the same derivatives.
reference: |
  lower = np.linalg.cholesky((a + a.mT) / 2)
  return lower.mT if upper else lower
bindings:
  torch: torch.linalg.cholesky((a + a.mT) / 2, upper=upper)
  tensorflow:
    forward: tf.linalg.cholesky((a + tf.linalg.matrix_transpose(a)) / 2)
    unsupported:
      - {when: upper, reason: it gives the lower factor only}
  keras: keras.ops.cholesky((a + keras.ops.swapaxes(a, -1, -2)) / 2, upper)
  jax:
    forward: jnp.linalg.cholesky(a, upper=upper)
    unsupported:
      - {dtypes: [float16, bfloat16], error: Unsupported dtype, reason: LAPACK has no such dtype}
  chainer:
    forward: F.cholesky((a + a.T) / 2)
    unsupported:
      - {when: upper or batch, reason: it gives the lower factor of one matrix only}
      - {dtypes: [float16], error: float16 is unsupported in linalg, reason: LAPACK has no such dtype}
  nnabla:
    forward: |
      stack = F.reshape(a, (-1, *a.shape[-2:]), inplace=False)
      return F.reshape(F.batch_cholesky((stack + F.transpose(stack, (0, 2, 1))) / 2, upper), a.shape, inplace=False)
    unsupported:
      - checks: [backward, double_backward]
        error: batch_cholesky_backward\(\) got an unexpected keyword argument 'upper'
        reason: nn.grad's rule is a stub, which fails before it can say that it is not implemented
