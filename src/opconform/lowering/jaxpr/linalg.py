"""Contractions, factorisations and Fourier transforms."""

import math
from collections.abc import Sequence
from typing import Any

from autograd.tracer import getval

from opconform.definition.mended import NP as np


def _dot(a: Any, b: Any, *, dimension_numbers: Any) -> Any:
    (a_summed, b_summed), (a_batch, b_batch) = dimension_numbers
    a_free = [axis for axis in range(np.ndim(a)) if axis not in (*a_summed, *a_batch)]
    b_free = [axis for axis in range(np.ndim(b)) if axis not in (*b_summed, *b_batch)]
    product = _merged(a, a_batch, a_free, a_summed) @ _merged(b, b_batch, b_summed, b_free)
    return np.reshape(product, [*_sizes(a, [*a_batch, *a_free]), *_sizes(b, b_free)])


def _sizes(x: Any, axes: Sequence[int]) -> list[int]:
    return [np.shape(x)[axis] for axis in axes]


def _merged(x: Any, *groups: Sequence[int]) -> Any:
    """With one axis for each group of axes."""
    moved = np.transpose(x, [axis for group in groups for axis in group])
    return np.reshape(moved, [math.prod(_sizes(x, group)) for group in groups])


def _flipped(a: Any) -> Any:
    return np.swapaxes(a, -1, -2)


def _symmetric(a: Any, lower: bool = True) -> Any:
    """From the one triangle that LAPACK reads."""
    is_read = np.tri(a.shape[-1], dtype=bool)
    return np.where(is_read if lower else is_read.T, a, _flipped(a))


def _cholesky(a: Any) -> Any:
    """The upper triangle stays as it was."""
    return np.where(np.tri(a.shape[-1], dtype=bool), np.linalg.cholesky(_symmetric(a)), a)


def _triangular_solve(
    a: Any, b: Any, *, left_side: bool, lower: bool, transpose_a: bool, conjugate_a: bool, unit_diagonal: bool
) -> Any:
    is_read = np.tri(a.shape[-1], k=-1 if unit_diagonal else 0, dtype=bool)
    a = np.where(is_read if lower else is_read.T, np.conj(a) if conjugate_a else a, np.eye(a.shape[-1]))
    a = _flipped(a) if transpose_a == left_side else a
    return np.linalg.solve(a, b) if left_side else _flipped(np.linalg.solve(a, _flipped(b)))


def _lu(a: Any) -> list[Any]:
    """Elimination with row pivots: both triangles in one matrix, the swaps, and the order that they make."""
    *batch, m, n = a.shape
    rows, columns = np.arange(m), np.arange(n)
    order, swaps = np.broadcast_to(rows, (*batch, m)), []
    for k in range(min(m, n)):
        # No decision for the tape: what is built on the factors is the same under any pivots.
        best = k + np.argmax(np.abs(getval(a)[..., k:, k]), axis=-1, keepdims=True)
        swap = np.where(rows == k, best, np.where(rows == best, k, rows))
        a, order = np.take_along_axis(a, swap[..., None], -2), np.take_along_axis(order, swap, -1)
        pivot, is_below = a[..., k : k + 1, k : k + 1], rows[:, None] > k
        factors = a[..., k : k + 1] / np.where(getval(pivot) == 0, 1.0, pivot)
        rest = np.where(columns > k, a - factors * a[..., k : k + 1, :], factors)
        a = np.where(is_below & (columns >= k), rest, a)
        swaps.append(best)
    return [a, np.concatenate(swaps, -1), order]


def _eigh(a: Any, *, lower: bool) -> list[Any]:
    values, vectors = np.linalg.eigh(_symmetric(a, lower))
    return [vectors, values]


def _svd(a: Any, *, full_matrices: bool, compute_uv: bool) -> list[Any]:
    if not compute_uv:
        return [np.linalg.svd(a, compute_uv=False)]
    u, s, vt = np.linalg.svd(a, full_matrices=full_matrices and a.shape[-1] != a.shape[-2])
    return [s, u, vt]


def _fft(x: Any, *, fft_type: Any, fft_lengths: Sequence[int]) -> Any:
    return getattr(np.fft, f"{fft_type.name.lower()}n")(x, fft_lengths)


RULES: dict[str, Any] = {
    "dot_general": _dot,
    "cholesky": _cholesky,
    "triangular_solve": _triangular_solve,
    "lu": _lu,
    "eigh": _eigh,
    "svd": _svd,
    "fft": _fft,
}
