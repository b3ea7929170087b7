cholesky:
  forward: |
    stack = F.reshape(a, (-1, *a.shape[-2:]), inplace=False)
    return F.reshape(F.batch_cholesky((stack + F.transpose(stack, (0, 2, 1))) / 2, upper), a.shape, inplace=False)
  unsupported:
    - checks: [backward, double_backward]
      error: batch_cholesky_backward\(\) got an unexpected keyword argument 'upper'
      reason: nn.grad's rule is a stub, which fails before it can say that it is not implemented

dense:
  forward: |
    y = F.affine(x, w, b, base_axis=x.ndim - 1)
    return y if activation == "linear" else getattr(F, activation)(y)
  composed: activation != "linear"

einsum: F.einsum(*(t for t in (a, b, c) if t is not None), equation=equation)
inverse: F.reshape(F.batch_inv(F.reshape(a, (-1, *a.shape[-2:]), inplace=False)), a.shape, inplace=False)
logdet: F.reshape(F.batch_logdet(F.reshape(a, (-1, *a.shape[-2:]), inplace=False)), a.shape[:-2], inplace=False)

matmul: |
  # batch_matmul wants equal ranks of at least 3.
  rank = max(a.ndim, b.ndim)
  lift = lambda t: F.reshape(t, (1,) * (max(rank, 3) - t.ndim) + t.shape, inplace=False)
  y = F.batch_matmul(lift(a), lift(b), transpose_a, transpose_b)
  return F.reshape(y, y.shape[-rank:], inplace=False)
