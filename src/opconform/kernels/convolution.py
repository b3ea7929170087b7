"""Convolutions as im2col and matrix products, one tile of the output at a time.

The convolution, its transpose and its weight gradient are the three faces of one trilinear form, so each
one's derivatives are the other two.
"""

import itertools
import math
from collections.abc import Iterator
from dataclasses import dataclass

from opconform.kernels.arithmetic import add_into, along, product
from opconform.kernels.arrays import Array, Shape, check_axes, check_shape, module_of
from opconform.kernels.engine import engine_for
from opconform.kernels.patches import from_nchw, to_nchw, unfold
from opconform.kernels.precision import widened
from opconform.kernels.shapes import concatenate, reshape, split, transpose, view
from opconform.kernels.tape import Value, record, value
from opconform.kernels.windows import Padding, Sizes, Window, sliding, transposed


@dataclass(frozen=True)
class _Tile:
    image: tuple[slice, ...]  # What it covers of the image,
    output: tuple[slice, ...]  # and of the output as (batch, group, filter, position).
    window: Window


@dataclass(frozen=True)
class _Plan:
    """A convolution of an image (batch, channel, ...) with weights (filter, channel / groups, kh, kw)."""

    window: Window
    groups: int
    weights: Shape

    @property
    def channels(self) -> int:
        return self.groups * self.weights[1]

    @property
    def matrices(self) -> Shape:
        """The weights as one (filter, tap) matrix a group."""
        return self.groups, self.weights[0] // self.groups, math.prod(self.weights[1:])

    def by_group(self, y: Array) -> Array:
        return y.reshape(y.shape[0], *self.matrices[:2], y.shape[2] * y.shape[3])

    def tiles(self, like: Array) -> Iterator[_Tile]:
        """Whole images, whole rows or parts of a row: as many as the engine's scratch memory holds."""
        rows, columns = self.window
        groups, filters, taps = self.matrices
        positions = max(engine_for(like).scratch_bytes // max(groups * taps * like.itemsize, 1), 1)
        # An image also has its own term of the weight gradient, as large as `filters` positions.
        images = max(positions // max(rows.count * columns.count, filters), 1)
        parts = itertools.product(rows.parts(max(positions // columns.count, 1)), columns.parts(positions))
        for (down, image_rows, part_rows), (across, image_columns, part_columns) in parts:
            span = slice(
                down.start * columns.count + across.start, (down.stop - 1) * columns.count + across.stop
            )
            for start in range(0, like.shape[0], images):
                batch, every = slice(start, start + images), slice(None)
                yield _Tile(
                    (batch, every, image_rows, image_columns),
                    (batch, every, every, span),
                    (part_rows, part_columns),
                )

    def patches(self, x: Array, tile: _Tile) -> Array:
        """(batch, group, tap, position)"""
        patches = engine_for(x).im2col(x[tile.image], tile.window)
        return patches.reshape(patches.shape[0], self.groups, self.matrices[2], math.prod(patches.shape[4:]))


def _convolve(x: Value, w: Value, plan: _Plan) -> Value:
    image, matrices = value(x), value(w).reshape(plan.matrices)
    xp = module_of(image)
    y = xp.empty((x.shape[0], w.shape[0], *(axis.count for axis in plan.window)), x.dtype)
    grouped = plan.by_group(y)
    for tile in plan.tiles(image):
        xp.matmul(matrices, plan.patches(image, tile), out=grouped[tile.output])
    return record(y, (x, lambda g: _spread(g, w, plan)), (w, lambda g: _correlate(x, g, plan)))


def _spread(y: Value, w: Value, plan: _Plan) -> Value:
    """The transposed convolution."""
    grouped, matrices = plan.by_group(value(y)), value(w).reshape(plan.matrices).swapaxes(1, 2)
    xp = module_of(grouped)
    x = xp.zeros((y.shape[0], plan.channels, *(axis.size for axis in plan.window)), y.dtype)
    for tile in plan.tiles(x):
        patches = xp.matmul(matrices, grouped[tile.output])
        shape = (patches.shape[0], plan.channels, *w.shape[2:], *(axis.count for axis in tile.window))
        covered = x[tile.image]
        covered += engine_for(x).col2im(patches.reshape(shape), tile.window)
    return record(x, (y, lambda g: _convolve(g, w, plan)), (w, lambda g: _correlate(g, y, plan)))


def _correlate(x: Value, y: Value, plan: _Plan) -> Value:
    """The weight gradient."""
    image, grouped = value(x), plan.by_group(value(y))
    xp = module_of(image)
    w = xp.zeros(plan.matrices, x.dtype)
    for tile in plan.tiles(image):
        terms = xp.matmul(grouped[tile.output], plan.patches(image, tile).swapaxes(2, 3))
        w += terms[0] if len(terms) == 1 else terms.sum(0)
    return record(
        w.reshape(plan.weights), (x, lambda g: _spread(y, g, plan)), (y, lambda g: _convolve(x, g, plan))
    )


def _check_groups(groups: int, count: int, what: str) -> None:
    if groups < 1 or count % groups:
        raise ValueError(f"{count} {what} cannot be split into {groups} groups")


def _check_channels(x: Value, channels: int) -> None:
    if x.shape[1] != channels:
        raise ValueError(f"the input has {x.shape[1]} channels, but the weights are for {channels}")


def _biased(y: Value, b: Value | None) -> Value:
    check_shape("the bias", b, y.shape[1:2])
    return y if b is None else add_into(y, along("the bias", b, y, 1))


@widened
def conv2d(
    x: Value,
    /,
    w: Value,
    b: Value | None = None,
    stride: Sizes = 1,
    pad: Padding = 0,
    dilation: Sizes = 1,
    groups: int = 1,
    rounding: str = "floor",
    data_format: str = "NCHW",
) -> Value:
    """Cross-correlation with w (filter, channel / groups, kh, kw)."""
    x = to_nchw(x, data_format)
    check_axes("the weights", w, *"OIHW")
    _check_groups(groups, w.shape[0], "filters")
    plan = _Plan(sliding(x.shape[2:], w.shape[2:], stride, pad, dilation, rounding), groups, w.shape)
    _check_channels(x, plan.channels)
    return from_nchw(_biased(_convolve(x, w, plan), b), data_format)


@widened
def depthwise_conv2d(
    x: Value,
    /,
    w: Value,
    b: Value | None = None,
    stride: Sizes = 1,
    pad: Padding = 0,
    dilation: Sizes = 1,
    data_format: str = "NCHW",
) -> Value:
    """w is (channel, multiplier, kh, kw), and output channel c · multiplier + m comes from w[c, m]."""
    check_axes("the weights", w, "channel", "multiplier", "H", "W")
    channels, multiplier, *kernel = w.shape
    filters = reshape(w, (channels * multiplier, 1, *kernel))
    return conv2d(x, filters, b, stride, pad, dilation, groups=channels, data_format=data_format)


@widened
def local_conv2d(
    x: Value, /, w: Value, b: Value | None = None, stride: Sizes = 1, pad: Padding = 0, dilation: Sizes = 1
) -> Value:
    """Each position has its own filters: w is (filter, oh, ow, channel, kh, kw), b (filter, oh, ow)."""
    check_axes("x", x, *"NCHW")
    check_axes("the weights", w, "filter", "row", "column", "channel", "H", "W")
    _check_channels(x, w.shape[3])
    rows, columns = window = sliding(x.shape[2:], w.shape[4:], stride, pad, dilation)
    output = (w.shape[0], rows.count, columns.count)
    check_shape("the weights", w, (*output, *w.shape[3:]))
    check_shape("the bias", b, output)
    positions, taps = rows.count * columns.count, math.prod(w.shape[3:])
    matrices = transpose(reshape(w, (w.shape[0], positions, taps)), (1, 0, 2))

    def convolve(images: Value) -> Value:
        patches = transpose(reshape(unfold(images, window), (images.shape[0], taps, positions)))
        return reshape(transpose(product(matrices, patches)), (images.shape[0], *output))

    step = max(engine_for(value(x)).scratch_bytes // max(positions * taps * x.dtype.itemsize, 1), 1)
    whole, rest = divmod(x.shape[0], step)
    y = concatenate([convolve(part) for part in split(x, [step] * whole + [rest], 0)], 0)
    return y if b is None else y + b


@widened
def conv_transpose2d(
    x: Value,
    /,
    w: Value,
    b: Value | None = None,
    stride: Sizes = 1,
    pad: Padding = 0,
    dilation: Sizes = 1,
    groups: int = 1,
    output_padding: Sizes = 0,
    data_format: str = "NCHW",
) -> Value:
    """The adjoint of conv2d with the same w, which is here (channel, filter / groups, kh, kw)."""
    x = to_nchw(x, data_format)
    check_axes("the weights", w, *"IOHW")
    _check_channels(x, w.shape[0])
    _check_groups(groups, w.shape[0], "channels")
    window = transposed(x.shape[2:], w.shape[2:], stride, pad, dilation, output_padding)
    return from_nchw(_biased(_spread(x, w, _Plan(window, groups, w.shape)), b), data_format)


@widened
def conv_transpose1d(
    x: Value,
    /,
    w: Value,
    b: Value | None = None,
    stride: int = 1,
    pad: Sizes = 0,
    dilation: int = 1,
    groups: int = 1,
    output_padding: int = 0,
) -> Value:
    """x is (batch, channel, length), w (channel, filter / groups, k), `pad` a number or (before, after)."""
    check_axes("x", x, *"NCL")
    check_axes("the weights", w, *"IOL")
    x, w = (view(a, (..., None, slice(None))) for a in (x, w))
    y = conv_transpose2d(x, w, b, (1, stride), (0, pad), (1, dilation), groups, (0, output_padding))
    return reshape(y, (*y.shape[:2], y.shape[3]))
