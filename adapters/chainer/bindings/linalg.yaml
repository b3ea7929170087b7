cholesky:
  forward: F.cholesky((a + a.T) / 2)
  unsupported:
    - {when: upper or batch, reason: it gives the lower factor of one matrix only}
    - {dtypes: [float16], error: float16 is unsupported in linalg, reason: LAPACK has no such dtype}

dense:
  forward: |
    y = F.linear(x, w.T, b, n_batch_axes=x.ndim - 1)
    return y if activation == "linear" else getattr(F, activation)(y)
  composed: activation != "linear"

einsum: F.einsum(equation, *(t for t in (a, b, c) if t is not None))
inverse: F.inv(a) if a.ndim == 2 else F.batch_inv(a.reshape(-1, *a.shape[-2:])).reshape(a.shape)
matmul: F.matmul(a, b, transpose_a, transpose_b)
det: F.batch_det(a.reshape(-1, n, n)).reshape(batch)
