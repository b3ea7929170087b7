cholesky: torch.linalg.cholesky((a + a.mT) / 2, upper=upper)

dense:
  forward: |
    y = F.linear(x, w.T, b)
    return y if activation == "linear" else getattr(torch, activation)(y)
  composed: activation != "linear"

einsum: torch.einsum(equation, *(t for t in (a, b, c) if t is not None))

inverse:
  forward: torch.linalg.inv(a)
  unsupported:
    - {dtypes: [float16, bfloat16], error: Low precision dtypes not supported, reason: LAPACK has no such dtype}

logdet:
  forward: torch.linalg.slogdet(a)[1]
  unsupported:
    - {dtypes: [float16, bfloat16], error: Low precision dtypes not supported, reason: LAPACK has no such dtype}

matmul: torch.matmul(a.mT if transpose_a else a, b.mT if transpose_b else b)
solve: torch.linalg.solve(a, b)

triangular_solve: |
  torch.linalg.solve_triangular(a.mT if transpose_a else a, b, upper=lower == transpose_a, unitriangular=unit_diagonal)
