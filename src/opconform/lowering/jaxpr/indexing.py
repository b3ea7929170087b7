"""Primitives that read or write at computed positions."""

import functools
import math
from collections.abc import Callable, Sequence
from typing import Any

from opconform.definition.mended import NP as np
from opconform.definition.primitives import gather, positions
from opconform.lowering.formulas import added, placed
from opconform.lowering.jaxpr.elementwise import is_float


def _windows(shape: Sequence[int], indices: Any, sizes: Sequence[int], numbers: Any) -> tuple[Any, Any]:
    """The flat positions of a window at each index, moved inside the operand; and whether it was inside.

    `numbers` are a gather's or a scatter's dimension numbers, whose fields correspond.
    """
    window_axes, dropped, indexed, batched, batched_in_indices = numbers
    batch = indices.shape[:-1]
    counters = np.indices(batch, sparse=True)
    starts = dict(zip(indexed, np.moveaxis(indices, -1, 0)))
    starts |= {axis: counters[source] for axis, source in zip(batched, batched_in_indices)}
    corner, inside, window = np.zeros(batch, np.int64), np.ones(batch, bool), np.zeros(sizes, np.int64)
    for axis, offsets in enumerate(np.indices(sizes, sparse=True)):
        stride, start = math.prod(shape[axis + 1 :]), starts.get(axis, 0)
        moved = np.clip(start, 0, shape[axis] - sizes[axis])
        corner, inside, window = corner + stride * moved, inside & (moved == start), window + stride * offsets
    window = np.squeeze(window, (*dropped, *batched))
    last = tuple(range(-window.ndim, 0))
    index, inside = np.broadcast_arrays(np.expand_dims(corner, last) + window, np.expand_dims(inside, last))
    return np.moveaxis(index, last, window_axes), np.moveaxis(inside, last, window_axes)


def _gather(
    x: Any, indices: Any, *, dimension_numbers: Any, slice_sizes: Any, mode: Any, fill_value: Any
) -> Any:
    index, inside = _windows(np.shape(x), indices, slice_sizes, dimension_numbers)
    found = gather(x, index)
    return np.where(inside, found, fill_value) if mode.name == "FILL_OR_DROP" and not inside.all() else found


def _scatter(write: Callable[..., Any]) -> Callable[..., Any]:
    """`write` takes the operand, flat positions and a value for each."""

    def rule(
        x: Any, indices: Any, updates: Any, *, dimension_numbers: Any, mode: Any, update_jaxpr: Any
    ) -> Any:
        window_axes, dropped, _, batched, _ = dimension_numbers
        lengths = (np.shape(updates)[axis] for axis in window_axes)
        sizes = [1 if axis in (*dropped, *batched) else next(lengths) for axis in range(np.ndim(x))]
        index, inside = _windows(np.shape(x), indices, sizes, dimension_numbers)
        kept = np.flatnonzero(inside | (mode.name == "CLIP"))
        return write(x, np.ravel(index)[kept], gather(updates, kept), update_jaxpr)

    return rule


def _add(x: Any, index: Any, values: Any, combine: Any) -> Any:
    return added(x, index, values) if is_float(x) else _combine(x, index, values, combine)


def _combine(x: Any, index: Any, values: Any, combine: Any) -> Any:
    """In rounds, each of which updates a position at most once."""
    if combine is None:
        return placed(x, index, values)
    waiting = np.arange(len(index))
    while len(waiting):
        targets, first = np.unique(index[waiting], return_index=True)
        x = placed(x, targets, *combine(gather(x, targets), gather(values, waiting[first])))
        waiting = np.delete(waiting, first)
    return x


def _block(x: Any, starts: Sequence[Any], sizes: Sequence[int]) -> tuple[slice, ...]:
    moved = (min(max(int(start), 0), n - size) for start, size, n in zip(starts, sizes, np.shape(x)))
    return tuple(slice(start, start + size) for start, size in zip(moved, sizes))


def _sort(*operands: Any, dimension: int, num_keys: int) -> list[Any]:
    along = functools.partial(np.take_along_axis, axis=dimension)
    order = np.argsort(operands[num_keys - 1], dimension, kind="stable")
    for key in reversed(operands[: num_keys - 1]):
        order = along(order, np.argsort(along(key, order), dimension, kind="stable"))
    return [along(x, order) for x in operands]


def _top_k(x: Any, *, k: int, axis: int) -> list[Any]:
    # NaN is the largest, 0 is above -0, and the first of equal values wins.
    index = np.indices(x.shape)[axis]
    best = -np.take(_sort(x, ~np.signbit(x), -index, dimension=axis, num_keys=3)[2], -1 - np.arange(k), axis)
    return [np.take_along_axis(x, best, axis), best]


RULES: dict[str, Any] = {
    "gather": _gather,
    **{f"scatter{kind}": _scatter(_combine) for kind in ("", "-sub", "-mul", "-min", "-max")},
    "scatter-add": _scatter(_add),
    "dynamic_slice": lambda x, *starts, slice_sizes: np.asarray(x)[_block(x, starts, slice_sizes)],
    "dynamic_update_slice": lambda x, new, *starts: placed(
        x, positions(x)[_block(x, starts, np.shape(new))], new
    ),
    "sort": _sort,
    "top_k": _top_k,
}
