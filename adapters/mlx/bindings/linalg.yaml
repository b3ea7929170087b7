cholesky: mx.linalg.cholesky((a + a.swapaxes(-1, -2)) / 2, upper)

dense:
  forward: |
    y = x @ w if b is None else mx.addmm(b, x, w)
    return y if activation == "linear" else getattr(nn, activation)(y)
  composed: activation != "linear"

einsum: mx.einsum(equation, *(t for t in (a, b, c) if t is not None))
inverse: mx.linalg.inv(a)
logdet: mx.linalg.slogdet(a)[1]
matmul: mx.matmul(a.swapaxes(-1, -2) if transpose_a else a, b.swapaxes(-1, -2) if transpose_b else b)

solve:
  forward: mx.linalg.solve(a, b)
  unsupported:
    - checks: [backward, double_backward]
      error: Cannot calculate VJP with respect to indices
      reason: its LU factors and their pivots have no gradient

triangular_solve:
  forward: mx.linalg.solve_triangular(a.swapaxes(-1, -2) if transpose_a else a, b, upper=lower == transpose_a)
  unsupported:
    - {when: unit_diagonal, reason: it always reads the diagonal}

addmm: mx.addmm(c, a, b, alpha, beta)
outer: mx.outer(a, b)
tensordot: mx.tensordot(a, b, axes)
