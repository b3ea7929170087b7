"""Convolutions as im2col and matrix products, one tile of the output at a time.

The convolution, its transpose and its weight gradient are the three faces of one trilinear form, so each
one's derivatives are the other two.
"""

import math

from opconform.kernels.arithmetic import add_into, along, product
from opconform.kernels.arrays import check_axes, check_shape, module_of
from opconform.kernels.engine import engine_for
from opconform.kernels.patches import from_nchw, to_nchw, unfold
from opconform.kernels.precision import widened
from opconform.kernels.shapes import concatenate, reshape, split, transpose, view
from opconform.kernels.tape import Value, record, sum_to, value
from opconform.kernels.tiling import Plan
from opconform.kernels.windows import Padding, Sizes, sliding, transposed


def _convolve(x: Value, w: Value, plan: Plan, b: Value | None = None) -> Value:
    image, (rows, columns) = value(x), plan.window
    xp, how = module_of(image), plan.fastest(image, value(w))
    y = xp.empty((x.shape[0], w.shape[0], rows.count, columns.count), x.dtype)
    matrices, bias = how.matrices(value(w)), None if b is None else value(b)[:, None, None]
    for tile in how.tiles(image):
        part = how.output(matrices @ how.patches(image, tile), tile)
        if bias is None:
            y[tile.output] = part
        else:
            xp.add(part, bias, out=y[tile.output])
    return record(
        y,
        (x, lambda g: _spread(g, w, plan)),
        (w, lambda g: _correlate(x, g, plan)),
        (b, lambda g: reshape(sum_to(g, (w.shape[0], 1, 1)), w.shape[:1])),
    )


def _spread(y: Value, w: Value, plan: Plan) -> Value:
    """The transposed convolution."""
    output, (rows, columns) = value(y), plan.window
    how = plan.fastest(output, value(w))
    x = module_of(output).zeros((y.shape[0], plan.channels, rows.size, columns.size), y.dtype)
    matrices = how.matrices(value(w)).swapaxes(-1, -2)
    for tile in how.tiles(x):
        how.add_patches(x, matrices @ how.output_adjoint(output, tile), tile)
    return record(x, (y, lambda g: _convolve(g, w, plan)), (w, lambda g: _correlate(g, y, plan)))


def _correlate(x: Value, y: Value, plan: Plan) -> Value:
    """The weight gradient."""
    image, output = value(x), value(y)
    xp = module_of(image)
    for how in plan.fastest(image), plan:
        matrices = how.matrices(xp.zeros(plan.weights, x.dtype))
        for tile in how.tiles(image):
            matrices += how.output_adjoint(output, tile) @ how.patches(image, tile).swapaxes(-1, -2)
        # The result is far smaller than the factors, and shows whether they were finite.
        if how.shifts == 1 or xp.isfinite(matrices).all():
            break
    w = how.weights_of(matrices)
    return record(w, (x, lambda g: _spread(y, g, plan)), (y, lambda g: _convolve(x, g, plan)))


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
    plan = Plan(sliding(x.shape[2:], w.shape[2:], stride, pad, dilation, rounding), groups, w.shape)
    _check_channels(x, plan.channels)
    check_shape("the bias", b, w.shape[:1])
    return from_nchw(_convolve(x, w, plan, b), data_format)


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
    return from_nchw(_biased(_spread(x, w, Plan(window, groups, w.shape)), b), data_format)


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
