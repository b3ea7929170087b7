"""Reading and writing at indices and masks."""

import enum
from collections.abc import Sequence
from typing import Any

import numpy

from opconform.definition import ref
from opconform.definition.mended import NP as np
from opconform.definition.primitives import detach, positions
from opconform.lowering.aten.elementwise import scaled
from opconform.lowering.formulas import added, along, broadcast, placed
from opconform.lowering.graph import Array, Rule


def _key(indices: Sequence[Array | None]) -> tuple[Any, ...]:
    return tuple(slice(None) if index is None else index for index in indices)


def _write(x: Array, at: Array, values: Array, accumulate: bool = False) -> Array:
    spare = np.ndim(values) - np.ndim(at)
    values = np.reshape(values, np.shape(values)[spare:]) if spare > 0 else values
    return (added if accumulate else placed)(x, at, broadcast(values, np.shape(at)))


def _index_put(x: Array, indices: Sequence[Array | None], values: Array, accumulate: bool = False) -> Array:
    return _write(x, positions(x)[_key(indices)], values, accumulate)


def _slices_at(x: Array, axis: int, index: Array) -> Array:
    """The positions of the slices that `index` names."""
    return along(numpy.atleast_1d(positions(x)), axis, numpy.ravel(index))


def _elements_at(x: Array, axis: int, index: Array) -> Array:
    """The positions that `gather` reads. `index` may be shorter than x along any axis."""
    if index.size == 0:
        return index
    lines = numpy.atleast_1d(index)
    key: list[Array] = list(numpy.indices(lines.shape, sparse=True))
    key[axis] = lines
    return numpy.ravel_multi_index(key, np.shape(x) or (1,)).reshape(index.shape)


def _corner(source: Array, index: Array) -> Array:
    """The part of `source` that `scatter` reads."""
    if np.ndim(source) == 0 or index.size == 0:
        return broadcast(source if index.size else 0, index.shape)
    return np.reshape(source[tuple(slice(n) for n in index.shape or (1,))], index.shape)


def _reduced(x: Array, at: Array, values: Array, how: str, include_self: bool = True) -> Array:
    at, values = numpy.ravel(at), np.ravel(values)
    counts = numpy.bincount(at, minlength=np.size(x)).reshape(np.shape(x))
    kept = (counts == 0) | include_self
    if how in ("sum", "add", "mean"):
        total = added(np.where(kept, x, 0), at, values)
        return total / (counts + kept) if how == "mean" else total
    # A row for each turn at one position, filled out with the reduction's neutral element.
    reduce, neutral = {"amax": (np.max, -numpy.inf), "amin": (np.min, numpy.inf)}.get(how, (np.prod, 1.0))
    order = numpy.argsort(at, kind="stable")
    turns = numpy.empty_like(at)
    turns[order] = numpy.arange(at.size) - numpy.searchsorted(at[order], at[order])
    rows = numpy.full((numpy.max(counts, initial=0), *np.shape(x)), neutral)
    rows = placed(rows, turns * np.size(x) + at, values)
    return reduce(np.concatenate([np.expand_dims(np.where(kept, x, neutral), 0), rows]), 0)


def _scatter(
    x: Array, axis: int, index: Array, source: Array, reduce: str | None = None, include_self: bool = True
) -> Array:
    at, values = _elements_at(x, axis, index), _corner(source, index)
    return _reduced(x, at, values, reduce, include_self) if reduce else placed(x, at, values)


def _embedding(
    w: Array, indices: Array, padding_idx: int, scale_grad_by_freq: bool, _sparse: bool = False
) -> Array:
    rows = w[indices]
    if scale_grad_by_freq:
        counts = numpy.bincount(indices.ravel())[indices][..., None]
        rows = detach(rows) + (rows - detach(rows)) / counts
    # The padding row gets no gradient.
    return rows if padding_idx < 0 else np.where((indices == padding_idx)[..., None], detach(rows), rows)


class Bag(enum.IntEnum):
    SUM, MEAN, MAX = range(3)


def _embedding_bag(w: Array, indices: Array, offsets: Array, *options: Any) -> Array:
    scale_grad_by_freq, mode, _sparse, weights, has_last_offset, padding_idx = options
    kept = numpy.flatnonzero(indices[: offsets[-1] if has_last_offset else None] != padding_idx)
    rows = _embedding(w, indices[kept], -1, scale_grad_by_freq)
    rows = rows if weights is None else rows * np.expand_dims(weights[kept], 1)
    bags = numpy.zeros((len(offsets) - has_last_offset, np.shape(w)[1]))
    at = _slices_at(bags, 0, numpy.searchsorted(offsets, kept, "right") - 1)
    how = {Bag.SUM: "sum", Bag.MEAN: "mean", Bag.MAX: "amax"}[mode]
    return _reduced(bags, at, rows, how, include_self=False)


def _masked_select(x: Array, mask: Array) -> Array:
    x, mask = _together(x, mask)
    return np.ravel(x)[mask.ravel()]


def _masked_scatter(x: Array, mask: Array, source: Array) -> Array:
    x, mask = _together(x, mask)
    return placed(x, numpy.flatnonzero(mask), np.ravel(source)[: mask.sum()])


def _together(*arrays: Array) -> list[Array]:
    shape = numpy.broadcast_shapes(*map(np.shape, arrays))
    return [broadcast(array, shape) for array in arrays]


def _search(
    ends: Array, x: Array, out_int32: bool, right: bool, side: str | None = None, sorter: Array = None
) -> Array:
    """Counts the ends that lie before each x, which needs no order."""
    ends = ends if np.ndim(ends) == 1 else np.expand_dims(ends, -2)
    x = np.expand_dims(x, -1)
    return numpy.sum(~(ends > x) if right or side == "right" else ~(ends >= x), -1)


def _histogram(x: Array, bins: int, low: Array, high: Array) -> Array:
    if low == high and np.size(x):
        low, high = np.min(x), np.max(x)
    if low == high:
        low, high = low - 1, high + 1
    at = np.floor((x - low) * bins / (high - low))[(x >= low) & (x <= high)]
    return numpy.bincount(numpy.minimum(at, bins - 1).astype(int), minlength=bins)


RULES: dict[str, Rule] = {
    **dict.fromkeys(("index", "_unsafe_index"), lambda x, indices: x[_key(indices)]),
    **dict.fromkeys(("index_put", "_unsafe_index_put"), _index_put),
    "_index_put_impl": lambda x, indices, values, adds, _unsafe: _index_put(x, indices, values, adds),
    "index_select": lambda x, axis, index: along(x, axis, numpy.ravel(index)) if np.ndim(x) else x,
    "index_add": lambda x, axis, index, new, alpha: _write(
        x, _slices_at(x, axis, index), scaled(new, alpha), True
    ),
    "index_copy": lambda x, axis, index, new: _write(x, _slices_at(x, axis, index), new),
    "index_fill": lambda x, axis, index, new: _write(x, _slices_at(x, axis, index), new),
    "index_reduce": lambda x, axis, index, new, how, include_self: _reduced(
        x, _slices_at(x, axis, index), new, how, include_self
    ),
    "gather": lambda x, axis, index, sparse_grad: ref.gather(x, _elements_at(x, axis, index)),
    "scatter": _scatter,
    "scatter_reduce": _scatter,
    "scatter_add": lambda x, axis, index, source: _scatter(x, axis, index, source, "sum"),
    "take": lambda x, index: np.ravel(x)[index],
    "put": lambda x, index, new, accumulate: _write(
        x, positions(x).ravel()[index.ravel()], np.ravel(new), accumulate
    ),
    "embedding": _embedding,
    **dict.fromkeys(("_embedding_bag", "_embedding_bag_forward_only"), _embedding_bag),
    "masked_select": _masked_select,
    "masked_scatter": _masked_scatter,
    "nonzero": lambda x: numpy.argwhere(x != 0),
    "repeat_interleave": lambda counts, output_size: numpy.repeat(numpy.arange(counts.size), counts),
    "bincount": lambda x, weights, least: ref.scatter_add(
        1 if weights is None else weights, x, (max(numpy.max(x, initial=-1) + 1, least),)
    ),
    "histc": _histogram,
    "searchsorted": _search,
    "bucketize": lambda x, ends, out_int32, right: _search(ends, x, out_int32, right),
    "isin": lambda x, members, assume_unique, invert: (
        numpy.any(np.expand_dims(x, -1) == np.ravel(members), -1) != invert
    ),
}
