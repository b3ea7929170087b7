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

addmm: torch.addmm(c, a, b, beta=beta, alpha=alpha)
outer: torch.outer(a, b)
vecdot: torch.linalg.vecdot(a, b, dim=axis)
tensordot: torch.tensordot(a, b, axes)
cross: torch.linalg.cross(a, b)

trace:
  forward: torch.trace(x)
  unsupported:
    - {when: offset or len(shape) != 2, reason: it takes the main diagonal of one matrix}

det: torch.linalg.det(a)
slogdet: tuple(torch.linalg.slogdet(a))
matrix_power: torch.linalg.matrix_power(a, power)
eigvalsh: torch.linalg.eigvalsh((a + a.mT) / 2)
eigh: tuple(torch.linalg.eigh((a + a.mT) / 2))
svdvals: torch.linalg.svdvals(a)
svd: tuple(torch.linalg.svd(a, full_matrices=False))
qr: tuple(torch.linalg.qr(a))
pinv: torch.linalg.pinv(a)
matrix_norm: torch.linalg.matrix_norm(a, kind)
matrix_rank: torch.linalg.matrix_rank(a, rtol=share)
eigvals: torch.linalg.eigvals(a)
eig: tuple(torch.linalg.eig(a))
