cholesky: keras.ops.cholesky((a + keras.ops.swapaxes(a, -1, -2)) / 2, upper)
dense: call_layer(keras.layers.Dense(w.shape[1], activation, b is not None), [w, b], x)
einsum:
  forward: keras.ops.einsum(equation, *(t for t in (a, b, c) if t is not None))
  unsupported:
    - {dtypes: int8, reason: "it gives int32, and takes no dtype"}
inverse: keras.ops.inv(a)
logdet: keras.ops.slogdet(a)[1]

matmul:
  forward: |
    swap = lambda t: keras.ops.swapaxes(t, -1, -2)
    return keras.ops.matmul(swap(a) if transpose_a else a, swap(b) if transpose_b else b)
  unsupported:
    - {dtypes: int8, reason: "it gives int32, and takes no dtype"}

solve: keras.ops.solve(a, b)

triangular_solve:
  forward: keras.ops.solve_triangular(keras.ops.swapaxes(a, -1, -2) if transpose_a else a, b, lower != transpose_a)
  unsupported:
    - {when: unit_diagonal, reason: it always reads the diagonal}

outer: keras.ops.outer(a, b)
tensordot: keras.ops.tensordot(a, b, axes)
cross: keras.ops.cross(a, b)
trace: keras.ops.trace(x, offset, -2, -1)
det: keras.ops.det(a)
slogdet: tuple(keras.ops.slogdet(a))
eigh: tuple(keras.ops.eigh((a + keras.ops.swapaxes(a, -1, -2)) / 2))
svdvals: keras.ops.svd(a, compute_uv=False)
svd: tuple(keras.ops.svd(a, full_matrices=False))
qr: tuple(keras.ops.qr(a))
matrix_norm: keras.ops.norm(a, kind, (-2, -1))
