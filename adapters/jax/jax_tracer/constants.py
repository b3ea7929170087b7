"""Undoes the rounding of the constants in a traced function."""

from __future__ import annotations

from collections import Counter
from typing import Any, Iterator

import jax
import jax.numpy as jnp
import numpy as np
from jax.extend.core import ClosedJaxpr, Jaxpr, Literal

# A decimal number with so many digits survives its rounding to float32.
_FLOAT32_DIGITS = 6


def unrounded(narrow: ClosedJaxpr, wide: ClosedJaxpr | None) -> dict[int, Any]:
    """The constants as they were written, by the id of what tracing rounded them to.

    In bfloat16, `0.1 * x` is traced as 0.1001 x. The same function traced in float64, `wide`, still has 0.1
    at that place. A constant that follows the dtype, such as its eps, does not round to the same, and stays.
    """
    others, found = dict(_constants(wide, Counter())) if wide else {}, {}
    for place, value in _constants(narrow, Counter()):
        best, other = value, others.get(place)
        with np.errstate(over="ignore"):
            if other is not None and np.array_equal(np.asarray(other).astype(value.dtype), value):
                best = other
        if best.dtype == np.float32 and not np.ndim(best):
            # The function itself asked for float32.
            short = float(f"{float(best):.{_FLOAT32_DIGITS}g}")
            best = short if np.float32(short) == np.float32(best) else best
        found[id(value)] = best
    return found


def _constants(inner: Any, seen: Counter[str]) -> Iterator[tuple[tuple[str, int, int], Any]]:
    """Each float constant, after its place: a primitive, which of its uses, and which of the operands."""
    jaxpr = inner.jaxpr if isinstance(inner, ClosedJaxpr) else inner
    constants = dict(zip(jaxpr.constvars, getattr(inner, "consts", ())))
    for eqn in jaxpr.eqns:
        name = eqn.primitive.name
        seen[name] += 1
        for index, atom in enumerate(eqn.invars):
            value = atom.val if isinstance(atom, Literal) else constants.get(atom)
            if isinstance(value, (np.ndarray, np.generic, jax.Array)) and jnp.issubdtype(
                value.dtype, jnp.floating
            ):
                yield (name, seen[name], index), value
        for param in eqn.params.values():
            for body in param if type(param) is tuple else [param]:
                if isinstance(body, (Jaxpr, ClosedJaxpr)):
                    yield from _constants(body, seen)
