"""Kernels that only move data. Most return views, as NumPy does."""

import itertools
import math
from collections.abc import Sequence
from typing import Any

from numpy.lib.array_utils import normalize_axis_index, normalize_axis_tuple

from opconform.kernels.arrays import Shape, check_axes, module_of
from opconform.kernels.tape import Value, Values, broadcast_to, record, record_all, value


def reshape(x: Value, shape: Sequence[int]) -> Value:
    if min(shape, default=0) < -1:
        raise ValueError(f"a shape holds sizes and at most one -1, not {tuple(shape)}")
    return record(value(x).reshape(tuple(shape)), (x, lambda g: reshape(g, x.shape)))


def transpose(x: Value, axes: Sequence[int] | None = None) -> Value:
    order = normalize_axis_tuple(tuple(reversed(range(x.ndim)) if axes is None else axes), x.ndim)
    inverse = sorted(range(len(order)), key=order.__getitem__)
    return record(value(x).transpose(order), (x, lambda g: transpose(g, inverse)))


def swap_last(x: Value) -> Value:
    """Transpose each matrix of a batch."""
    return record(value(x).swapaxes(-1, -2), (x, swap_last))


def flatten(x: Value, start: int = 1) -> Value:
    """Merge the axes from `start` on."""
    return reshape(x, (*x.shape[:start], math.prod(x.shape[start:])))


def squeeze(x: Value, axis: int | Sequence[int] | None = None) -> Value:
    axes = None if axis is None else normalize_axis_tuple(axis, x.ndim)
    return reshape(x, value(x).squeeze(axes).shape)


def copy(x: Value) -> Value:
    return record(value(x).copy(), (x, lambda g: g))


def view(x: Value, key: tuple[Any, ...]) -> Value:
    """x[key] for a key of integers, slices, None and Ellipsis, which picks no element twice."""
    if not any(part is Ellipsis for part in key):
        key = (*key, ...)  # Keeps a single element an array.
    return record(value(x)[key], (x, lambda g: embed(g, key, x.shape)))


def embed(x: Value, key: tuple[Any, ...], shape: Shape) -> Value:
    """The adjoint of `view`: zeros of `shape`, with x at `key`."""
    y = module_of(value(x)).zeros(shape, x.dtype)
    y[key] = value(x)
    return record(y, (x, lambda g: view(g, key)))


def flip(x: Value, axis: int) -> Value:
    return view(x, (*[slice(None)] * normalize_axis_index(axis, x.ndim), slice(None, None, -1)))


def fliplr(x: Value) -> Value:
    return flip(x, 1)


def repeat_vector(x: Value, n: int) -> Value:
    """(batch, feature) to (batch, n, feature)."""
    check_axes("x", x, "batch", "feature")
    batch, features = x.shape
    return copy(broadcast_to(reshape(x, (batch, 1, features)), (batch, n, features)))


def concatenate(xs: Values, axis: int) -> Value:
    arrays = [value(x) for x in xs]
    sizes = [x.shape[axis] for x in xs]
    y = module_of(*arrays).concatenate(arrays, axis)
    return record_all((y,), xs, lambda gys, *_: split(gys[0], sizes, axis))[0]


def split(x: Value, sizes: Sequence[int], axis: int) -> tuple[Value, ...]:
    """One node for all the parts, so that the backward pass of T time steps is O(T), not O(T²)."""
    xp = module_of(value(x))
    parts = xp.split(value(x), list(itertools.accumulate(sizes[:-1])), axis)

    def rule(gys: Values, ys: Values, _: Sequence[bool]) -> Values:
        return (concatenate([xp.zeros(y.shape, y.dtype) if g is None else g for g, y in zip(gys, ys)], axis),)

    return record_all(parts, (x,), rule)
