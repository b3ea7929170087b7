"""Convolution and pooling, in the catalogue's formulas, for any number of axes."""

import functools
import itertools
import math
from collections.abc import Sequence
from typing import Any

import numpy

from opconform.definition import ref
from opconform.definition.mended import NP as np
from opconform.definition.primitives import positions
from opconform.lowering.formulas import padded
from opconform.lowering.graph import Array, Rule

Sizes = Sequence[int]


def _each(n: int, *settings: Sizes | int) -> list[list[int]]:
    """One number may stand for all n axes."""
    return [numpy.broadcast_to(setting, n).tolist() for setting in settings]


def _last(n: int) -> tuple[int, ...]:
    return tuple(range(-n, 0))


def _columns(x: Array, kernel: Sizes, stride: Sizes, pad: Sizes, dilation: Sizes) -> Array:
    """(..., *lengths) to (..., *kernel, *positions)"""
    n, x = len(kernel), padded(x, list(zip(pad, pad)))
    if math.prod(kernel) == math.prod(stride) == 1:
        return np.reshape(x, (*np.shape(x)[:-n], *kernel, *np.shape(x)[-n:]))
    return np.moveaxis(ref.windows(x, kernel, stride, dilation), _last(n), tuple(range(-2 * n, -n)))


def _image(columns: Array, lengths: Sizes, stride: Sizes, pad: Sizes, dilation: Sizes) -> Array:
    """The adjoint of `_columns`."""
    n = len(lengths)
    patches = np.moveaxis(columns, tuple(range(-2 * n, -n)), _last(n))
    axes = zip(np.shape(columns)[-n:], stride, dilation, np.shape(patches)[-n:])
    covered = [(count - 1) * s + d * (k - 1) + 1 for count, s, d, k in axes]
    y = ref.overlap_add(patches, covered, stride, dilation)
    return padded(y, [(-p, length + p - reach) for p, length, reach in zip(pad, lengths, covered)])


def _convolution(
    x: Array,
    w: Array,
    b: Array,
    stride: Sizes,
    pad: Sizes,
    dilation: Sizes,
    transposed: bool,
    output_padding: Sizes,
    groups: int,
) -> Array:
    (batch, _, *lengths), (outer, inner, *kernel) = np.shape(x), np.shape(w)
    n, taps = len(kernel), inner * math.prod(kernel)
    stride, pad, dilation, output_padding = _each(n, stride, pad, dilation, output_padding)
    filters = np.reshape(w, (groups, outer // groups, taps))
    if transposed:
        rows = np.reshape(x, (batch, groups, outer // groups, math.prod(lengths)))
        columns = np.reshape(np.swapaxes(filters, 1, 2) @ rows, (batch, groups * inner, *kernel, *lengths))
        axes = zip(lengths, stride, dilation, kernel, pad, output_padding)
        size = [(m - 1) * s + d * (k - 1) + 1 - 2 * p + extra for m, s, d, k, p, extra in axes]
        y = _image(columns, size, stride, pad, dilation)
    else:
        columns = _columns(x, kernel, stride, pad, dilation)
        size = np.shape(columns)[-n:]
        y = filters @ np.reshape(columns, (batch, groups, taps, math.prod(size)))
        y = np.reshape(y, (batch, outer, *size))
    return y if b is None else y + np.reshape(b, (-1,) + (1,) * n)


def _im2col(x: Array, kernel: Sizes, dilation: Sizes, pad: Sizes, stride: Sizes) -> Array:
    columns = _columns(x, *_each(2, kernel, stride, pad, dilation))
    shape = np.shape(columns)
    return np.reshape(columns, (*shape[:-5], math.prod(shape[-5:-2]), math.prod(shape[-2:])))


def _col2im(x: Array, size: Sizes, kernel: Sizes, dilation: Sizes, pad: Sizes, stride: Sizes) -> Array:
    size, kernel, dilation, pad, stride = _each(2, size, kernel, dilation, pad, stride)
    axes = zip(size, kernel, dilation, pad, stride)
    counts = [(m + 2 * p - d * (k - 1) - 1) // s + 1 for m, k, d, p, s in axes]
    *lead, rows, _ = np.shape(x)
    columns = np.reshape(x, (*lead, rows // math.prod(kernel), *kernel, *counts))
    return _image(columns, size, stride, pad, dilation)


def _largest(windows: Array, places: Rule, n: int) -> tuple[Array, Rule]:
    """The maximum over the last n axes, and the entry of `places()` that belongs to it."""

    def index() -> Array:
        shape = (*np.shape(windows)[:-n], math.prod(np.shape(windows)[-n:]))
        first = np.argmax(np.reshape(windows, shape), -1, keepdims=True)
        return numpy.take_along_axis(places().reshape(shape), first, -1)[..., 0]

    return np.max(windows, _last(n)), index


def _in_plane(x: Array, n: int) -> Array:
    return positions(x) % math.prod(np.shape(x)[-n:])


def _max_pool(
    n: int, x: Array, kernel: Sizes, stride: Sizes, pad: Sizes, dilation: Sizes, ceil_mode: bool
) -> tuple[Array, Rule]:
    kernel, stride, pad, dilation = _each(n, kernel, stride or kernel, pad, dilation)
    sides = ref.padding(np.shape(x)[-n:], kernel, stride, pad, dilation, "ceil" if ceil_mode else "floor")

    def windows(t: Array, outside: float) -> Array:
        return ref.windows(padded(t, sides, outside), kernel, stride, dilation)

    return _largest(windows(x, -math.inf), lambda: windows(_in_plane(x, n), -1), n)


def _average_pool(
    n: int,
    x: Array,
    kernel: Sizes,
    stride: Sizes,
    pad: Sizes,
    ceil_mode: bool,
    count_pad: bool,
    divisor: int | None,
) -> Array:
    kernel, stride, pad = _each(n, kernel, stride or kernel, pad)
    lengths = np.shape(x)[-n:]
    sides = ref.padding(lengths, kernel, stride, pad, 1, "ceil" if ceil_mode else "floor")

    def sums(t: Array, outside: float) -> Array:
        t = padded(padded(t, list(zip(pad, pad)), outside), [(0, end - p) for p, end in sides])
        return np.sum(ref.windows(t, kernel, stride), _last(n))

    return sums(x, 0.0) / (divisor or sums(numpy.ones(lengths), float(count_pad)))


def _cells(x: Array, size: Sizes) -> list[tuple[Any, ...]]:
    spans = [
        [slice(i * n // m, -(-(i + 1) * n // m)) for i in range(m)]
        for n, m in zip(np.shape(x)[-len(size) :], size)
    ]
    return [(..., *cell) for cell in itertools.product(*spans)]


def _assembled(parts: Sequence[Array], size: Sizes) -> Array:
    return np.reshape(np.stack(parts, -1), (*np.shape(parts[0]), *size))


def _adaptive_average(x: Array, size: Sizes) -> Array:
    return _assembled([np.mean(x[cell], _last(len(size))) for cell in _cells(x, size)], size)


def _adaptive_max(x: Array, size: Sizes) -> tuple[Array, Rule]:
    n = len(size)
    places = _in_plane(x, n)
    found = [_largest(x[cell], places[cell].copy, n) for cell in _cells(x, size)]
    return _assembled([top for top, _ in found], size), lambda: _assembled([at() for _, at in found], size)


RULES: dict[str, Rule] = {
    "convolution": _convolution,
    "im2col": _im2col,
    "col2im": _col2im,
    **{f"max_pool{n}d_with_indices": functools.partial(_max_pool, n) for n in (2, 3)},
    **{f"avg_pool{n}d": functools.partial(_average_pool, n) for n in (2, 3)},
    **{f"_adaptive_avg_pool{n}d": _adaptive_average for n in (2, 3)},
    **{f"adaptive_max_pool{n}d": _adaptive_max for n in (2, 3)},
}
