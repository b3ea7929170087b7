"""The `np` that references see: autograd's NumPy, with its gaps filled from operations that it gets right."""

import functools
import math
from collections.abc import Callable
from types import SimpleNamespace
from typing import Any

import autograd.numpy as anp
import numpy as np
from autograd.tracer import getval, isbox

from opconform.definition import fourier, singular
from opconform.definition.primitives import blur, factor, gather, positions, stop
from opconform.definition.rules import amax


def _moving(function: Callable[..., Any]) -> Callable[..., Any]:
    """A function that only moves elements is a gather, from where it moves their positions."""

    def moved(x: Any, *args: Any, **kwargs: Any) -> Any:
        if not isbox(x):
            return function(x, *args, **kwargs)
        return gather(x, np.array(function(positions(x), *args, **kwargs)))

    return moved


def _splitting(function: Callable[..., Any]) -> Callable[..., Any]:
    return lambda x, *args, **kwargs: [gather(x, part) for part in function(positions(x), *args, **kwargs)]


def _axes(x: Any, axis: Any) -> tuple[int, ...]:
    ndim = anp.ndim(x)
    return np.lib.array_utils.normalize_axis_tuple(range(ndim) if axis is None else axis, ndim)


def _count(x: Any, axis: Any) -> int:
    return math.prod(anp.shape(x)[a] for a in _axes(x, axis))


def asarray(x: Any, dtype: Any = None) -> Any:
    if isinstance(x, list | tuple):
        x = anp.array(x)
    if not isbox(x):
        return np.asarray(x, dtype)
    return x if dtype is None or np.dtype(dtype).kind in "fc" else anp.trunc(x).astype(dtype)


def pad(x: Any, pad_width: Any, mode: str = "constant", constant_values: Any = 0) -> Any:
    if mode == "constant":
        index = np.pad(positions(x), pad_width, constant_values=anp.size(x))
        fill = anp.reshape(constant_values, 1) if isbox(constant_values) else [constant_values]
        return gather(anp.concatenate([anp.ravel(x), fill]), index)
    if mode not in ("reflect", "symmetric", "edge", "wrap"):
        raise ValueError(f"np.pad has no derivative in mode '{mode}'")
    return gather(x, np.pad(positions(x), pad_width, mode))  # type: ignore[call-overload]


def transpose(x: Any, *order: Any, axes: Any = None) -> Any:
    axes = order[0] if len(order) == 1 and not isinstance(order[0], int) else order or axes
    return anp.transpose(x, None if axes is None else _axes(x, axes))


def total(x: Any, axis: Any = None, *, keepdims: bool = False) -> Any:
    x = asarray(x)
    return anp.sum(x, axis=_axes(x, axis), keepdims=keepdims)


def mean(x: Any, axis: Any = None, *, keepdims: bool = False) -> Any:
    x = asarray(x)
    return total(x, axis, keepdims=keepdims) / _count(x, axis)


def _square(x: Any) -> Any:
    return anp.real(x * anp.conj(x)) if anp.iscomplexobj(x) else x * x


def var(x: Any, axis: Any = None, *, ddof: int = 0, keepdims: bool = False) -> Any:
    """Kernels take the gradient as 2 (x - mean) / n, which keeps the mean's rounding, so this does too.

    The second term is zero, and restores the second derivative.
    """
    n, centre = _count(x, axis), mean(x, axis, keepdims=True)
    squares, drift = (
        total(_square(d), axis, keepdims=keepdims) for d in (x - stop(centre), centre - stop(centre))
    )
    return (squares - n * drift) / (n - ddof)


def std(x: Any, axis: Any = None, *, ddof: int = 0, keepdims: bool = False) -> Any:
    return anp.sqrt(var(x, axis, ddof=ddof, keepdims=keepdims))


def cumsum(x: Any, axis: int | None = None) -> Any:
    x, axis = (anp.ravel(x), 0) if axis is None else (x, axis)
    return anp.cumsum(x, _axes(x, axis)[0])


def cumprod(x: Any, axis: int | None = None) -> Any:
    """By doubling, so that the derivatives hold at zeros."""
    x = factor(anp.ravel(x) if axis is None else anp.moveaxis(x, axis, 0))
    step = 1
    while step < len(x):
        x = anp.concatenate([x[:step], x[step:] * x[:-step]])
        step *= 2
    return anp.moveaxis(x, 0, axis or 0)


def prod(x: Any, axis: Any = None, *, keepdims: bool = False) -> Any:
    if not isbox(x) or _count(x, axis) == 0:
        return np.prod(getval(x), axis, keepdims=keepdims)
    if not _axes(x, axis):
        return x
    axes, shape = _axes(x, axis), np.sum(getval(x), _axes(x, axis), keepdims=keepdims).shape
    factors = anp.reshape(anp.moveaxis(factor(x), axes, tuple(range(len(axes)))), (_count(x, axis), *shape))
    while (half := len(factors) // 2) > 0:
        factors = anp.concatenate([factors[:half] * factors[half : 2 * half], factors[2 * half :]])
    return factors[0]


def clip(x: Any, a_min: Any = None, a_max: Any = None) -> Any:
    x = x if a_min is None else anp.maximum(x, a_min)
    return x if a_max is None else anp.minimum(x, a_max)


def sort(x: Any, axis: int | None = -1) -> Any:
    return gather(x, np.take_along_axis(positions(x), anp.argsort(x, axis, kind="stable"), axis))


def median(x: Any, axis: int | None = None, *, keepdims: bool = False) -> Any:
    n = _count(x, axis)
    middle = _moving(np.take)(sort(x, axis), [(n - 1) // 2, n // 2], axis or 0)
    return anp.reshape(mean(middle, axis or 0), np.sum(getval(x), axis, keepdims=keepdims).shape)


def einsum(subscripts: str, *operands: Any, optimize: Any = None) -> Any:
    """Takes diagonals first: autograd cannot differentiate a repeated index."""
    terms, output, _ = anp.parse_einsum_input(subscripts, *operands)
    distinct = ["".join(dict.fromkeys(term)) for term in terms.split(",")]
    operands = tuple(
        x if term == short else gather(x, np.einsum(f"{term}->{short}", positions(x)).copy())
        for x, term, short in zip(operands, terms.split(","), distinct)
    )
    return anp.einsum(f"{','.join(distinct)}->{output}", *operands)


def norm(x: Any, ord: Any = None, axis: Any = None, keepdims: bool = False) -> Any:  # noqa: A002
    if ord not in (None, "fro") and len(_axes(x, axis)) != 1:
        return anp.linalg.norm(x, ord, axis)
    if ord in (None, "fro", 2):
        return anp.sqrt(total(_square(x), axis, keepdims=keepdims))
    if math.isinf(ord):
        return (anp.max if ord > 0 else anp.min)(anp.abs(x), axis=axis, keepdims=keepdims)
    return total(anp.abs(x) ** ord, axis, keepdims=keepdims) ** (1 / ord)


def _decomposing(function: Callable[..., Any]) -> Callable[..., Any]:
    """Reflections and rotations decompose A + δA, with a δA that mixes all of A's entries."""

    def decomposed(a: Any, *args: Any, **kwargs: Any) -> Any:
        if isbox(a) and a.size:
            # Each entry meets about n of them: √n times the singular values' RMS is the Frobenius norm.
            a = blur(a, np.linalg.norm(getval(a), axis=(-2, -1), keepdims=True), 0.0)
        return function(a, *args, **kwargs)

    return decomposed


def trace(x: Any, offset: int = 0, axis1: int = 0, axis2: int = 1) -> Any:
    return total(_moving(np.diagonal)(x, offset, axis1, axis2), -1)


def mod(a: Any, b: Any) -> Any:
    """The quotient is that of the exact operands, as in C's fmod, and not the floor of a rounded one."""
    return _less(a, b, anp.floor_divide(a, b)) if isbox(a) or isbox(b) else np.mod(a, b)


def fmod(a: Any, b: Any) -> Any:
    quotient = anp.floor_divide(anp.abs(a), anp.abs(b))
    return _less(a, b, np.sign(getval(a)) * np.sign(getval(b)) * quotient)


def _less(a: Any, b: Any, quotient: Any) -> Any:
    """An infinite b goes into a no times, and takes nothing away."""
    return a - anp.where(quotient == 0, 0, b) * quotient


_MOVES = (
    "take",
    "take_along_axis",
    "flip",
    "tile",
    "repeat",
    "roll",
    "diagonal",
    "broadcast_to",
    "rot90",
    "delete",
)
_MENDED: dict[str, Any] = {
    **{name: _moving(getattr(np, name)) for name in (*_MOVES, "copy", "matrix_transpose", "rollaxis")},
    **{
        name: _splitting(getattr(np, name))
        for name in ("split", "array_split", "hsplit", "vsplit", "unstack")
        if hasattr(np, name)
    },
    **{
        f.__name__: f
        for f in (asarray, pad, transpose, mean, var, std, cumsum, cumprod, prod, clip, sort, median)
    },
    "einsum": einsum,
    "trace": trace,
    "sum": total,
    "max": amax,
    "amax": amax,
    "astype": asarray,
    "ascontiguousarray": asarray,
    "permute_dims": transpose,
    "concat": anp.concatenate,
    "outer": lambda a, b: anp.ravel(a)[:, None] * anp.ravel(b),
    "copysign": lambda a, b: anp.abs(a) * anp.where(b < 0, -1.0, 1.0),
    "heaviside": lambda x, at_zero: anp.where(x == 0, at_zero, 1.0 * (x > 0)),
    "fmod": fmod,
    "mod": mod,
    "remainder": mod,
    "sinc": singular.sinc,
    "float_power": anp.power,
    "ptp": lambda x, axis=None: anp.max(x, axis=axis) - anp.min(x, axis=axis),
    "select": lambda masks, choices, default=0: functools.reduce(
        lambda rest, pair: anp.where(*pair, rest), reversed(list(zip(masks, choices))), default
    ),
}

# Of traced arrays. overrides.py puts them in force.
METHODS: dict[str, Any] = {
    **{name: _MENDED[name] for name in _MENDED.keys() & dir(np.ndarray)},
    "real": property(anp.real),
    "imag": property(anp.imag),
    "mT": property(_MENDED["matrix_transpose"]),
    "conj": anp.conj,
    "dot": anp.dot,
    "__mod__": mod,
    "__rmod__": lambda b, a: mod(a, b),
    "__floordiv__": anp.floor_divide,
    "__rfloordiv__": lambda b, a: anp.floor_divide(a, b),
    "__pos__": anp.positive,
}


class _Namespace:
    def __init__(self, own: dict[str, Any], *fallbacks: Any) -> None:
        self.__dict__.update(own)
        self._fallbacks = fallbacks

    def __getattr__(self, name: str) -> Any:
        source = next((s for s in self._fallbacks if hasattr(s, name)), self._fallbacks[-1])
        return getattr(source, name)


_windows = SimpleNamespace(sliding_window_view=_moving(np.lib.stride_tricks.sliding_window_view))
NP = _Namespace(
    {
        **_MENDED,
        "fft": _Namespace(fourier.FUNCTIONS, anp.fft),
        "linalg": _Namespace(
            {"norm": norm, "det": singular.det}
            | {name: _decomposing(getattr(anp.linalg, name)) for name in ("svd", "eig", "eigh", "pinv")},
            anp.linalg,
        ),
        "lib": SimpleNamespace(stride_tricks=_windows),
        # Wrapping would hide their methods and break isinstance.
        **{name: getattr(np, name) for name in ("dtype", "r_", "s_", "ix_", "random")},
    },
    anp,
    np,
)
