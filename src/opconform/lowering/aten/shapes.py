"""Ops that only move elements. A view without a rule here is read by its strides."""

from collections.abc import Sequence

import numpy

from opconform.definition.mended import NP as np
from opconform.lowering.aten.reductions import axes_of
from opconform.lowering.formulas import along, broadcast, padded
from opconform.lowering.graph import Array, Rule


def _expand(x: Array, size: Sequence[int], implicit: bool = False) -> Array:
    own = (1,) * (len(size) - np.ndim(x)) + np.shape(x)
    return broadcast(x, [old if new == -1 else new for old, new in zip(own, size)])


def _squeeze(x: Array, dims: int | Sequence[int] | None = None) -> Array:
    return x if dims == [] else np.squeeze(x, tuple(a for a in axes_of(x, dims) if np.shape(x)[a] == 1))


def _split(x: Array, sizes: int | Sequence[int], axis: int) -> list[Array]:
    length = np.shape(x)[axis]
    ends = range(sizes, length + sizes, sizes) if isinstance(sizes, int) and length else numpy.cumsum(sizes)
    return [along(x, axis, slice(start, end)) for start, end in zip([0, *ends], ends)]


def _concatenate(parts: Sequence[Array], axis: int) -> Array:
    # PyTorch skips a tensor of shape [0], whatever the others are.
    parts = [part for part in parts if np.shape(part) != (0,)] or parts[:1]
    return np.concatenate(parts, axis % np.ndim(parts[0]))


def _sides(amounts: Sequence[int]) -> list[tuple[int, int]]:
    """PyTorch lists the last axis first."""
    return list(zip(amounts[::2], amounts[1::2]))[::-1]


def _padding(mode: str) -> Rule:
    def pad(x: Array, amounts: Sequence[int]) -> Array:
        sides = numpy.array([(0, 0)] * (np.ndim(x) - len(amounts) // 2) + _sides(amounts))
        return padded(np.pad(x, numpy.maximum(sides, 0), mode), numpy.minimum(sides, 0).tolist())

    return pad


def _lower(x: Array, diagonal: int) -> Array:
    rows, columns = np.shape(x)[-2:]
    return numpy.arange(columns) - numpy.arange(rows)[:, None] <= diagonal


def _shuffle(x: Array, factor: int) -> Array:
    *lead, channels, height, width = np.shape(x)
    blocks = np.reshape(x, (*lead, channels // factor**2, factor, factor, height, width))
    moved = np.moveaxis(blocks, (-4, -3), (-3, -1))
    return np.reshape(moved, (*lead, channels // factor**2, height * factor, width * factor))


_COPIES = "alias clone lift_fresh_copy"
RULES: dict[str, Rule] = {
    **dict.fromkeys(_COPIES.split(), lambda x: x),
    "_to_copy": lambda x: x,
    "copy": lambda x, source: broadcast(source, np.shape(x)),
    "fill": lambda x, value: broadcast(value, np.shape(x)),
    "zero": lambda x: numpy.zeros(np.shape(x)),
    "view": np.reshape,
    "_unsafe_view": np.reshape,
    "_reshape_alias": lambda x, size, _strides: np.reshape(x, size),
    "expand": _expand,
    "squeeze": _squeeze,
    "unsqueeze": np.expand_dims,
    "permute": lambda x, dims: np.transpose(x, axes=dims),
    "transpose": lambda x, a, b: np.swapaxes(x, a, b) if np.ndim(x) else x,
    "t": np.transpose,
    "select": along,
    "slice": lambda x, axis, start, end, step: along(x, axis, slice(start, end, step)),
    "unbind": lambda x, axis: [along(x, axis, i) for i in range(np.shape(x)[axis])],
    **dict.fromkeys(("split", "split_with_sizes", "unsafe_split", "unsafe_split_with_sizes"), _split),
    "cat": _concatenate,
    "stack": np.stack,
    "repeat": np.tile,
    "flip": lambda x, dims: np.flip(x, axes_of(x, dims)) if dims else x,
    "roll": lambda x, shifts, dims: np.roll(x, shifts, dims or None),
    "rot90": np.rot90,
    "tril": lambda x, diagonal: np.where(_lower(x, diagonal), x, 0),
    "triu": lambda x, diagonal: np.where(_lower(x, diagonal - 1), 0, x),
    "constant_pad_nd": lambda x, amounts, value: padded(x, _sides(amounts), value),
    **{f"reflection_pad{n}d": _padding("reflect") for n in (1, 2, 3)},
    **{f"replication_pad{n}d": _padding("edge") for n in (1, 2, 3)},
    "pixel_shuffle": _shuffle,
}
