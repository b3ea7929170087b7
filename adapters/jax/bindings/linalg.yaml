cholesky:
  forward: jnp.linalg.cholesky(a, upper=upper)
  unsupported:
    - {dtypes: [float16, bfloat16], error: Unsupported dtype|does not accept dtype, reason: LAPACK has no such dtype}

dense:
  forward: |
    y = x @ w if b is None else x @ w + b
    return y if activation == "linear" else getattr(jax.nn, activation)(y)
  composed: true

einsum: jnp.einsum(equation, *(t for t in (a, b, c) if t is not None))

inverse:
  forward: jnp.linalg.inv(a)
  unsupported:
    - {dtypes: [float16, bfloat16], error: Unsupported dtype|does not accept dtype, reason: LAPACK has no such dtype}

logdet:
  forward: jnp.linalg.slogdet(a)[1]
  unsupported:
    - {dtypes: [float16, bfloat16], error: Unsupported dtype|does not accept dtype, reason: LAPACK has no such dtype}

matmul: jnp.matmul(a.mT if transpose_a else a, b.mT if transpose_b else b)

solve:
  forward: jnp.linalg.solve(a, b)
  unsupported:
    - {dtypes: [float16, bfloat16], error: Unsupported dtype|does not accept dtype, reason: LAPACK has no such dtype}

triangular_solve: |
  from jax.scipy.linalg import solve_triangular
  return solve_triangular(a, b, int(transpose_a), lower, unit_diagonal)

addmm:
  forward: beta * c + alpha * (a @ b)
  composed: true

outer: jnp.outer(a, b)
vecdot: jnp.vecdot(a, b, axis=axis)
tensordot: jnp.tensordot(a, b, axes)
cross: jnp.linalg.cross(a, b)
trace: jnp.linalg.trace(x, offset=offset)
det: jnp.linalg.det(a)
slogdet: tuple(jnp.linalg.slogdet(a))
matrix_power: jnp.linalg.matrix_power(a, power)
eigvalsh: jnp.linalg.eigvalsh((a + a.mT) / 2)
eigh: tuple(jnp.linalg.eigh((a + a.mT) / 2))
svdvals: jnp.linalg.svdvals(a)
svd: tuple(jnp.linalg.svd(a, full_matrices=False))
qr: tuple(jnp.linalg.qr(a))
pinv: jnp.linalg.pinv(a)
matrix_norm: jnp.linalg.matrix_norm(a, ord=kind)
matrix_rank: jnp.linalg.matrix_rank(a, rtol=share)
eigvals: jnp.linalg.eigvals(a)
eig: tuple(jnp.linalg.eig(a))
