"""Primitives that only move elements."""

from collections.abc import Sequence
from typing import Any

from opconform.definition.mended import NP as np
from opconform.definition.primitives import gather, positions
from opconform.lowering.formulas import broadcast


def pad(x: Any, fill: Any, *, padding_config: Sequence[tuple[int, int, int]]) -> Any:
    """Each axis has an amount before, after and between its elements. The first two may be negative."""
    if not np.any(padding_config):
        return x
    index = positions(x)
    for axis, (n, (before, after, between)) in enumerate(zip(index.shape, padding_config)):
        length = before + n + max(n - 1, 0) * between + after
        source, gap = np.divmod(np.arange(length) - before, between + 1)
        is_element = (gap == 0) & (source >= 0) & (source < n)
        index = np.take(np.insert(index, n, np.size(x), axis), np.where(is_element, source, n), axis)
    return gather(np.concatenate([np.ravel(x), np.ravel(fill)]), index)


def _broadcast(x: Any, *, shape: tuple[int, ...], broadcast_dimensions: Sequence[int]) -> Any:
    sizes = dict(zip(broadcast_dimensions, np.shape(x)))
    return broadcast(np.reshape(x, [sizes.get(axis, 1) for axis in range(len(shape))]), shape)


def _reshape(x: Any, *, new_sizes: tuple[int, ...], dimensions: Sequence[int] | None) -> Any:
    return np.reshape(x if dimensions is None else np.transpose(x, dimensions), new_sizes)


def _slice(x: Any, *, start_indices: Any, limit_indices: Any, strides: Any) -> Any:
    return np.asarray(x)[tuple(map(slice, start_indices, limit_indices, strides or [1] * np.ndim(x)))]


def _iota(*, shape: tuple[int, ...], dimension: int) -> Any:
    return _broadcast(np.arange(shape[dimension]), shape=shape, broadcast_dimensions=[dimension])


RULES: dict[str, Any] = {
    "broadcast_in_dim": _broadcast,
    "reshape": _reshape,
    "squeeze": lambda x, *, dimensions: np.squeeze(x, dimensions),
    "transpose": lambda x, *, permutation: np.transpose(x, permutation),
    "rev": lambda x, *, dimensions: np.flip(x, dimensions),
    "tile": lambda x, *, reps: np.tile(x, reps),
    "slice": _slice,
    "pad": pad,
    "concatenate": lambda *xs, dimension: np.concatenate(xs, dimension),
    "stack": lambda *xs, axis: np.stack(xs, axis),
    "split": lambda x, *, sizes, axis: np.split(x, np.cumsum(sizes)[:-1], axis),
    "unstack": lambda x, *, axis: [np.take(x, index, axis) for index in range(x.shape[axis])],
    "iota": _iota,
}
