"""Products of matrices, solutions and factorisations."""

import operator
from collections.abc import Sequence
from typing import Any

import numpy
from autograd.tracer import getval

from opconform.definition.mended import NP as np
from opconform.definition.primitives import detach, stop
from opconform.lowering.aten.elementwise import scaled
from opconform.lowering.aten.reductions import vector_norm
from opconform.lowering.formulas import along, broadcast
from opconform.lowering.graph import Array, Rule


def _plus(product: Rule) -> Rule:
    def rule(x: Array, a: Array, b: Array, beta: Any = 1, alpha: Any = 1) -> Array:
        # With beta = 0, x is not read, and may hold NaN.
        y = scaled(product(a, b), alpha)
        return y if beta == 0 else y + scaled(x, beta)

    return rule


def _trilinear(a: Array, b: Array, c: Array, *axes: Any) -> Array:
    *new, summed, _unrolled = axes
    a, b, c = (np.expand_dims(x, tuple(where)) for x, where in zip((a, b, c), new))
    return np.sum(a * b * c, tuple(summed))


def _cross(a: Array, b: Array, dim: int) -> Array:
    second, third = [1, 2, 0], [2, 0, 1]
    return along(a, dim, second) * along(b, dim, third) - along(a, dim, third) * along(b, dim, second)


def _distances(a: Array, b: Array, order: float, _mode: int | None = None) -> Array:
    return vector_norm(np.expand_dims(a, -2) - np.expand_dims(b, -3), order, [-1])


def _pair_distances(x: Array, order: float) -> Array:
    first, second = numpy.triu_indices(len(x), 1)
    return vector_norm(x[first] - x[second], order, [-1])


def _transposed(a: Array, is_wanted: bool = True) -> Array:
    return np.swapaxes(a, -1, -2) if is_wanted else a


def _no_errors(a: Array) -> Array:
    """LAPACK's `info`."""
    return numpy.zeros(np.shape(a)[:-2], int)


def _solved(a: Array, b: Array, left: bool = True) -> Array:
    """x from a x = b, or from x a = b."""
    batch = numpy.broadcast_shapes(np.shape(a)[:-2], np.shape(b)[:-2])
    a, b = (_transposed(broadcast(m, batch + np.shape(m)[-2:]), not left) for m in (a, b))
    return _transposed(np.linalg.solve(a, b) if np.size(b) else b, not left)


def _solve(a: Array, b: Array, left: bool, check_errors: bool) -> tuple[Any, ...]:
    is_vector = np.ndim(b) == 1 or np.shape(b) == np.shape(a)[:-1]
    x = _solved(a, np.expand_dims(b, -1), left)[..., 0] if is_vector else _solved(a, b, left)
    return x, None, None, _no_errors(a)


def _triangle(a: Array, upper: bool, unit: bool = False) -> Array:
    t = np.triu(a) if upper else np.tril(a)
    return np.where(numpy.eye(np.shape(a)[-1], dtype=bool), 1.0, t) if unit else t


def _symmetric(a: Array, upper: bool) -> Array:
    """PyTorch reads one triangle, and gives the gradient that is symmetric. So does this."""
    mean = (a + _transposed(a)) / 2
    half = np.triu(a, 1) if upper else np.tril(a, -1)
    return mean + detach(_triangle(a, upper) + _transposed(half) - mean)


def _cholesky(a: Array, upper: bool = False) -> Array:
    return _transposed(np.linalg.cholesky(_symmetric(a, upper)), upper) if np.size(a) else a


def _from_cholesky(factor: Array, upper: bool) -> Array:
    lower = _transposed(_triangle(factor, upper), upper)
    return lower @ _transposed(lower)


def _inverse(a: Array) -> Array:
    return np.linalg.inv(a) if np.size(a) else a


def _log_determinant(a: Array) -> tuple[Array, Array]:
    return numpy.linalg.slogdet(getval(a))[0], np.linalg.slogdet(a)[1] if np.size(a) else _no_errors(a)


def _signs(vectors: Array, like: Array) -> Array:
    """For each column, the sign that turns it PyTorch's way. A replay finds it again, should LAPACK flip."""
    overlap = stop(np.sum(vectors * like, -2, keepdims=True))
    return (overlap + (is_zero := getval(overlap) == 0)) / (np.abs(overlap) + is_zero)


def _eigh(a: Array, triangle: str, _compute_v: bool, like: Sequence[Array]) -> Sequence[Array]:
    if np.size(a) == 0:
        return like
    found = np.linalg.eigh(_symmetric(a, triangle == "U"), triangle)
    return found[0], lambda: found[1] * _signs(found[1], like[1])


def _svd(
    a: Array, full_matrices: bool, _compute_uv: bool, driver: str | None, like: Sequence[Array]
) -> Sequence[Array]:
    def vectors(side: int) -> Array:
        count = min(np.shape(a)[-2:])
        if like[side].shape[-2:] != ((np.shape(a)[-2], count), (count, np.shape(a)[-1]))[side > 0]:
            raise ValueError("the vectors that complete the basis are arbitrary; pass full_matrices=False")
        found = np.linalg.svd(a, full_matrices=False)
        signs = _signs(found[0], like[0][..., :count])
        return found[side] * _transposed(signs, side > 0)

    if np.size(a) == 0:
        return like
    return lambda: vectors(0), lambda: np.linalg.svd(a, compute_uv=False), lambda: vectors(2)


def _qr(a: Array, mode: str, like: Sequence[Array]) -> Sequence[Array]:
    """By Householder's reflections."""
    if np.size(a) == 0:
        return like
    *batch, m, n = np.shape(a)
    q, rows = numpy.broadcast_to(numpy.eye(m), (*batch, m, m)), numpy.arange(m)[:, None]
    for k in range(min(m - 1, n)):
        column = np.where(rows >= k, a[..., k : k + 1], 0.0)
        # No decision for the tape: the signs are set afterwards.
        away = numpy.where(getval(a)[..., k : k + 1, k : k + 1] < 0, -1.0, 1.0) * (rows == k)
        v = column + away * vector_norm(column, 2, [-2], True)
        w = _transposed(2 * v / np.maximum(np.sum(v * v, -2, keepdims=True), numpy.finfo(float).tiny))
        a, q = a - v @ (w @ a), q - (q @ v) @ w
    r = np.triu(a[..., : like[1].shape[-2], :])
    ours, theirs = (numpy.diagonal(getval(factor), 0, -2, -1) for factor in (r, like[1]))
    signs = numpy.ones(like[1].shape[:-1])
    signs[..., : min(m, n)] = numpy.where(ours * theirs < 0, -1.0, 1.0)
    return lambda: q[..., : signs.shape[-1]] * signs[..., None, :], r * signs[..., None]


# For a norm of at most 1, the rest of the series is below float64's rounding.
_EXP_TERMS = 18


def _exponential(a: Array) -> Array:
    """By scaling and squaring."""
    norm = numpy.max(numpy.sum(numpy.abs(getval(a)), -1), initial=1.0)
    halvings, unit = max(numpy.frexp(norm)[1], 0), numpy.eye(np.shape(a)[-1])
    a, y = a / 2.0**halvings, unit
    for k in range(_EXP_TERMS, 0, -1):
        y = unit + a @ y / k
    for _ in range(halvings):
        y = y @ y
    return y


RULES: dict[str, Rule] = {
    **dict.fromkeys(("mm", "bmm", "mv", "dot"), operator.matmul),
    **dict.fromkeys(("addmm", "addmv", "baddbmm"), _plus(operator.matmul)),
    "addbmm": _plus(lambda a, b: np.sum(a @ b, 0)),
    "addr": _plus(np.outer),
    "vdot": lambda a, b: np.conj(a) @ b,
    "_trilinear": _trilinear,
    "trace": np.trace,
    "linalg_cross": _cross,
    "_cdist_forward": _distances,
    "_euclidean_dist": lambda a, b: _distances(a, b, 2),
    "_pdist_forward": _pair_distances,
    "linalg_inv_ex": lambda a, check_errors: (_inverse(a), _no_errors(a)),
    "_linalg_solve_ex": _solve,
    "linalg_solve_triangular": lambda a, b, upper, left, unitriangular: _solved(
        _triangle(a, upper, unitriangular), b, left
    ),
    "triangular_solve": lambda b, a, upper, transpose, unit: (
        _solved(_transposed(_triangle(a, upper, unit), transpose), b),
        lambda: broadcast(a, numpy.broadcast_shapes(np.shape(a), (*np.shape(b)[:-2], 1, 1))),
    ),
    "cholesky": _cholesky,
    "linalg_cholesky_ex": lambda a, upper, check_errors: (_cholesky(a, upper), _no_errors(a)),
    "cholesky_solve": lambda b, factor, upper: _solved(_from_cholesky(factor, upper), b),
    "cholesky_inverse": lambda factor, upper: _inverse(_from_cholesky(factor, upper)),
    "_linalg_det": np.linalg.det,
    "_linalg_slogdet": _log_determinant,
    "_linalg_eigh": _eigh,
    "_linalg_svd": _svd,
    "linalg_qr": _qr,
    "linalg_matrix_exp": _exponential,
}
