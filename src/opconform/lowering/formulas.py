"""Formulas that the rules of more than one framework need."""

from collections.abc import Sequence
from typing import Any

import numpy
from autograd.tracer import isbox

from opconform.definition import ref
from opconform.definition.mended import NP as np
from opconform.definition.primitives import positions
from opconform.lowering.graph import Array


def broadcast(x: Array, shape: Sequence[int]) -> Array:
    """By `where`, which the tape knows to be exact, and which needs no array of indices."""
    shape = tuple(shape)
    if np.shape(x) == shape:
        return x
    return np.where(numpy.broadcast_to(True, shape), x, 0.0) if isbox(x) else numpy.broadcast_to(x, shape)


def along(x: Array, axis: int, key: Any) -> Array:
    """x[:, :, key], with `key` at `axis`."""
    return x[(slice(None),) * (axis % np.ndim(x)) + (key,)]


def padded(x: Array, sides: Sequence[Sequence[int]], value: Any = 0.0) -> Array:
    """`sides` is [before, after] for each of the last axes. A negative amount cuts."""
    for axis, (before, after) in enumerate(sides, np.ndim(x) - len(sides)):
        if before > 0 or after > 0:
            lead, rest = np.shape(x)[:axis], np.shape(x)[axis + 1 :]
            first, last = (broadcast(value, (*lead, max(n, 0), *rest)) for n in (before, after))
            x = np.concatenate([first, x, last], axis)
        if before < 0 or after < 0:
            x = along(x, axis, slice(max(-before, 0), np.shape(x)[axis] + min(after, 0)))
    return x


def placed(x: Array, at: Array, values: Array) -> Array:
    """x with `values` at the flat positions `at`. Where a position repeats, the last value stays."""
    source = positions(x)
    source.reshape(-1)[at] = np.size(x) + positions(values)
    return ref.gather(np.concatenate([np.ravel(x), np.ravel(values)]), source)


def added(x: Array, at: Array, values: Array) -> Array:
    """x with `values` added at the flat positions `at`."""
    return x + ref.scatter_add(values, at, np.shape(x))
