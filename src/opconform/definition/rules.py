"""Derivative rules that stand in for autograd's, where those are wrong, or more stable than real kernels.

The tolerance follows the rounding of these formulas, so each is the weakest in common use.
"""

import functools
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Any

import autograd.numpy as anp
import numpy as np
from autograd.core import primitive_vjps
from autograd.extend import defvjp
from autograd.numpy.numpy_boxes import ArrayBox
from autograd.numpy.numpy_vjps import unbroadcast as _unbroadcast
from autograd.numpy.numpy_vjps import unbroadcast_f
from autograd.tracer import getval

from opconform.definition.primitives import blur, positions, scatter_add, sigmoid, stop, strong_product, where

# In elements.
_COSTLY_COPY = 200_000


@dataclass
class Maxima:
    """The calls of `max` in one evaluation. Those in `stopped` are shifts, as in x - max(x)."""

    stopped: Collection[int] = ()
    calls: int = 0
    largest_shift: float = 0.0
    # Whether a kernel is held to subtracting the shifts themselves, and nothing rounded in their place.
    are_exact: bool = False


_maxima: ContextVar[Maxima | None] = ContextVar("maxima", default=None)


@contextmanager
def watching(maxima: Maxima) -> Iterator[None]:
    token = _maxima.set(maxima)
    try:
        yield
    finally:
        _maxima.reset(token)


def amax(x: Any, axis: Any = None, keepdims: bool = False) -> Any:
    maxima = _maxima.get() or Maxima()
    maxima.calls += 1
    if maxima.calls - 1 not in maxima.stopped:
        return anp.max(x, axis=axis, keepdims=keepdims)
    shift = anp.max(stop(x), axis=axis, keepdims=keepdims)
    size = np.abs(getval(shift)) * (not maxima.are_exact)
    maxima.largest_shift = max(maxima.largest_shift, np.max(size, initial=0, where=np.isfinite(size)))
    return shift


def _exp(y: Any, x: Any) -> Any:
    # Absolute: kernels fuse 1 / (1 + exp(-x)) and take y (1 - y), which loses the tail.
    # Relative: kernels recompute a shifted exp as exp(x - logsumexp(x)), which rounds at the shift's size.
    shift = (_maxima.get() or Maxima()).largest_shift
    return lambda g: g * blur(y, 1.0, shift)


def _abs(y: Any, x: Any) -> Any:
    return (lambda g: g * anp.conj(x) / y) if anp.iscomplexobj(x) else (lambda g: g * anp.sign(x))


def _arccosh(y: Any, x: Any) -> Any:
    # Left of the imaginary axis, the root of x² - 1 has the other sign.
    if anp.iscomplexobj(x):
        return lambda g: g / (anp.sqrt(x - 1) * anp.sqrt(x + 1))
    return lambda g: g / anp.sqrt(x**2 - 1)


def unbroadcast(gradient: Any, target: tuple[Any, ...], broadcast_idx: int = 0) -> Any:
    """Autograd's copies a gradient once for each axis of length 1, which is a third of attention's time."""
    shape, *rest = target
    if anp.size(gradient) >= _COSTLY_COPY and not broadcast_idx and anp.ndim(gradient) >= len(shape):
        own = anp.shape(gradient)[anp.ndim(gradient) - len(shape) :]
        shape = [None if have == 1 else wanted for have, wanted in zip(own, shape)]
    return _unbroadcast(gradient, (shape, *rest), broadcast_idx)


# Each primitive's rule, in the form of autograd's own table. overrides.py puts them in force.
RULES: dict[Any, Any] = {}


def _override(function: Any, *by_argument: Any) -> None:
    # defvjp writes straight into autograd's table, so it is given another key.
    stand_in = functools.wraps(function)(lambda: None)
    defvjp(stand_in, *by_argument)
    RULES[function] = primitive_vjps.pop(stand_in)


_override(anp.exp, _exp)
_override(anp.abs, _abs)
_override(anp.tanh, lambda y, x: lambda g: g * ((1 + y) * (1 - y)))
_override(anp.tan, lambda y, x: lambda g: g * (1 + y * y))
_override(anp.sqrt, lambda y, x: lambda g: g / (2 * y))
_override(anp.cbrt, lambda y, x: lambda g: g / (3 * y * y))
_override(anp.arccosh, _arccosh)
_override(anp.positive, lambda y, x: lambda g: g)
_override(
    anp.divide,
    lambda y, a, b: unbroadcast_f(a, lambda g: g / b),
    # Not a / b², which overflows long before the quotient does.
    lambda y, a, b: unbroadcast_f(b, lambda g: -g * (y / b)),
)
_override(
    anp.power,
    lambda y, x, p: unbroadcast_f(x, lambda g: g * strong_product(p, x ** (p - 1))),
    lambda y, x, p: unbroadcast_f(p, lambda g: g * strong_product(y, anp.log(x))),
)
_override(
    anp.logaddexp,
    lambda y, a, b: unbroadcast_f(a, lambda g: g * sigmoid(a - b)),
    lambda y, a, b: unbroadcast_f(b, lambda g: g * sigmoid(b - a)),
)
_override(
    where,
    None,
    lambda y, mask, a, b: unbroadcast_f(a, lambda g: anp.where(mask, g, 0.0)),
    lambda y, mask, a, b: unbroadcast_f(b, lambda g: anp.where(mask, 0.0, g)),
)
_override(
    ArrayBox.__getitem__, lambda y, x, index: lambda g: scatter_add(g, positions(x)[index], anp.shape(x))
)
