"""Reductions, scans and orderings."""

import math
from collections.abc import Sequence
from typing import Any

import numpy

from opconform.definition import ref
from opconform.definition.mended import NP as np
from opconform.lowering.formulas import along
from opconform.lowering.graph import Array, Rule

Dims = int | Sequence[int] | None


def axes_of(x: Array, dims: Dims) -> tuple[int, ...]:
    """None and [] mean all. PyTorch lets a scalar be reduced along its axis 0."""
    dims = [dims] if isinstance(dims, int) else dims
    return tuple(d % np.ndim(x) for d in dims or range(np.ndim(x))) if np.ndim(x) else ()


def lined(rule: Rule) -> Rule:
    """A rule along one axis that keeps the shape, made to take a scalar or an empty tensor too."""

    def on_any(x: Array, axis: int) -> Array:
        if np.ndim(x) == 0:
            return np.reshape(rule(np.reshape(x, 1), 0), ())
        return rule(x, axis % np.ndim(x)) if np.size(x) else x

    return on_any


def _over(reduce: Rule) -> Rule:
    return lambda x, dims=None, keepdim=False: reduce(x, axis=axes_of(x, dims), keepdims=keepdim)


_sum, _mean, _amax, _amin = map(_over, (np.sum, np.mean, np.max, np.min))


def log_sum_exp(x: Array, dims: Dims, keepdim: bool = False) -> Array:
    axes = axes_of(x, dims)
    if np.size(x) == 0:
        return np.log(_sum(x, dims, keepdim))
    x = x if np.result_type(x).kind == "f" else x + 0.0
    if not np.isinf(x).any() or not (infinite := np.isinf(top := np.max(x, axes, keepdims=True))).any():
        return ref.logsumexp(x, axes, keepdim)
    total = np.where(infinite, top, ref.logsumexp(np.where(infinite, 0.0, x), axes, True))
    return total if keepdim else np.squeeze(total, axes)


def _variance(x: Array, dims: Dims = None, correction: float | None = None, keepdim: bool = False) -> Array:
    axes = axes_of(x, dims)
    count = math.prod(np.shape(x)[axis] for axis in axes)
    return np.var(x, axes, ddof=min(1 if correction is None else correction, count), keepdims=keepdim)


def _root(total: Array, order: float = 2) -> Array:
    """Where all terms are zero, the slope is taken as zero."""
    is_zero = total == 0
    total = np.where(is_zero, 1.0, total)
    return np.where(
        is_zero, 0.0 if order > 0 else math.inf, np.sqrt(total) if order == 2 else total ** (1 / order)
    )


def vector_norm(x: Array, order: float | None = 2, dims: Dims = None, keepdim: bool = False) -> Array:
    x = np.abs(x) if np.iscomplexobj(x) else x
    if order is None or order == 2:
        return _root(_sum(x * x, dims, keepdim))
    if order in (0, 1):
        return _sum(np.abs(x) if order else x != 0, dims, keepdim)
    if math.isinf(order):
        return (_amax if order > 0 else _amin)(np.abs(x), dims, keepdim)
    return _root(_sum(np.abs(x) ** order, dims, keepdim), order)


def _winner(choose: Rule) -> Rule:
    def index(x: Array, dim: int | None = None, keepdim: bool = False) -> Array:
        return choose(x, dim, keepdims=keepdim) if np.ndim(x) else 0

    return index


_argmax, _argmin = _winner(np.argmax), _winner(np.argmin)


def _with_index(value: Rule, index: Rule) -> Rule:
    return lambda x, *where: (value(x, *where), lambda: index(x, *where))


def _order(x: Array, axis: int, descending: bool = False) -> Array:
    """Stable both ways, and NaN is the largest."""
    if not descending:
        return np.argsort(x, axis, kind="stable")
    return np.shape(x)[axis] - 1 - numpy.flip(np.argsort(np.flip(x, axis), axis, kind="stable"), axis)


def _sort(x: Array, dim: int = -1, descending: bool = False, stable: bool = False) -> tuple[Array, Array]:
    return _top(x, None, dim, descending)


def _top(x: Array, k: int | None, dim: int, largest: bool, _sorted: bool = True) -> tuple[Array, Array]:
    if np.ndim(x) == 0:
        return x, 0
    index = along(_order(x, dim, largest), dim, slice(k))
    return np.take_along_axis(x, index, dim), index


def _picked(x: Array, rank: Array, dim: int, keepdim: bool) -> tuple[Array, Array]:
    """The element of each line that has this rank, and its index."""
    if np.ndim(x) == 0:
        return x, 0
    index = numpy.take_along_axis(_order(x, dim), numpy.array(rank, ndmin=np.ndim(x)), dim)
    value = np.take_along_axis(x, index, dim)
    return (value, index) if keepdim else (np.squeeze(value, dim), np.squeeze(index, dim))


def _median(skips_nan: bool) -> Rule:
    def median(x: Array, dim: int | None = None, keepdim: bool = False) -> Any:
        x, dim = (np.ravel(x), 0) if dim is None else (x, dim)
        numbers, length = (_sum(counted, dim, True) for counted in (~np.isnan(x), numpy.ones(x.shape, int)))
        middle = numpy.maximum(numbers - 1, 0) // 2
        return _picked(x, middle if skips_nan else np.where(numbers < length, numbers, middle), dim, keepdim)

    return median


def _scan(combine: Rule) -> Rule:
    """By doubling."""

    def scanned(x: Array, axis: int) -> Array:
        x, step = np.moveaxis(x, axis, 0), 1
        while step < len(x):
            x, step = np.concatenate([x[:step], combine(x[:-step], x[step:])]), 2 * step
        return np.moveaxis(x, 0, axis)

    return lined(scanned)


def _log_add(a: Array, b: Array) -> Array:
    """With a shift, since kernels take its gradient as exp(x - y), which rounds at the size of y."""
    return log_sum_exp(np.stack([a, b]), 0)


def _running(combine: Rule) -> Rule:
    def index(x: Array, best: Array, axis: int) -> Array:
        """The last of equals wins."""
        if np.ndim(x) == 0:
            return 0
        places = numpy.indices(np.shape(x), sparse=True)[axis]
        return numpy.maximum.accumulate(numpy.where((x == best) | np.isnan(x), places, 0), axis)

    return lambda x, axis: (best := _scan(combine)(x, axis), lambda: index(x, best, axis))


def _logical(reduce: Rule) -> Rule:
    """Here [] means no axis."""
    return lambda x, dims=None, keepdim=False: x != 0 if dims == [] else _over(reduce)(x != 0, dims, keepdim)


RULES: dict[str, Rule] = {
    "sum": _sum,
    "mean": _mean,
    "prod": _over(np.prod),
    "nansum": lambda x, *where: _sum(np.where(np.isnan(x), 0, x), *where),
    "count_nonzero": lambda x, dims=None: _sum(x != 0, dims),
    "all": _logical(numpy.all),
    "any": _logical(numpy.any),
    "amax": _amax,
    "amin": _amin,
    "aminmax": lambda x, dim, keepdim: (_amin(x, dim, keepdim), _amax(x, dim, keepdim)),
    "max": _with_index(_amax, _argmax),
    "min": _with_index(_amin, _argmin),
    "argmax": _argmax,
    "argmin": _argmin,
    "logsumexp": log_sum_exp,
    "var": _variance,
    "std": lambda x, dims=None, **how: _root(_variance(x, dims, **how)),
    "var_mean": lambda x, dims, **how: (_variance(x, dims, **how), _mean(x, dims, how["keepdim"])),
    "std_mean": lambda x, dims, **how: (_root(_variance(x, dims, **how)), _mean(x, dims, how["keepdim"])),
    "linalg_vector_norm": vector_norm,
    "norm": vector_norm,
    "dist": lambda a, b, order: vector_norm(a - b, order),
    "cumsum": lined(np.cumsum),
    "cumprod": lined(np.cumprod),
    "logcumsumexp": _scan(_log_add),
    "cummax": _running(np.maximum),
    "cummin": _running(np.minimum),
    "sort": _sort,
    "topk": _top,
    "kthvalue": lambda x, k, dim, keepdim: _picked(x, k - 1, dim, keepdim),
    "median": _median(skips_nan=False),
    "nanmedian": _median(skips_nan=True),
}
