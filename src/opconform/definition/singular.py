"""Functions that are smooth at points where their usual formulas are not."""

from collections.abc import Callable, Sequence
from typing import Any

import autograd.numpy as anp
import numpy as np
from autograd.extend import defvjp, primitive
from autograd.tracer import getval

# The oracle moves an input of zero by less than this, and must stay on the series when it does.
_AT_THE_POINT = 2.0**-40
# From this condition number on, det(a) inv(a) has lost half of float64's digits.
_SINGULAR = 1e8
# The third derivative through minors takes n⁶ determinants.
LARGEST_SINGULAR = 6


def limit(formula: Callable[[Any], Any], x: Any, series: Sequence[float], at: float = 0.0) -> Any:
    """formula(x), but where x is `at`, the Taylor series with these coefficients."""
    is_there = np.abs(getval(x) - at) < _AT_THE_POINT
    if not np.any(is_there):
        return formula(x)
    step, near = anp.where(is_there, x - at, 0.0), 0.0
    for coefficient in reversed(series):
        near = near * step + coefficient
    return anp.where(is_there, near, formula(anp.where(is_there, at + 0.5, x)))


def sinc(x: Any) -> Any:
    return limit(lambda t: anp.sin(np.pi * t) / (np.pi * t), x, [1, 0, -(np.pi**2) / 6, 0])


det = primitive(np.linalg.det)


def _cofactors(y: Any, a: Any) -> Any:
    values = getval(a)
    n = values.shape[-1]
    is_regular = (
        not values.size or not np.isfinite(values).all() or np.all(np.linalg.cond(values) < _SINGULAR)
    )
    if is_regular or n > LARGEST_SINGULAR:
        return anp.reshape(y, (*anp.shape(y), 1, 1)) * anp.swapaxes(anp.linalg.inv(a), -1, -2)
    others = np.array([np.delete(np.arange(n), i) for i in range(n)], int)
    minors = a[..., others[:, None, :, None], others[None, :, None, :]]
    return (-1.0) ** np.add.outer(range(n), range(n)) * det(minors)


defvjp(det, lambda y, a: lambda g: anp.reshape(g, (*anp.shape(g), 1, 1)) * _cofactors(y, a))
