"""im2col and its adjoint col2im, and the two orders of an image's axes."""

from opconform.kernels.arrays import check_axes
from opconform.kernels.engine import engine_for
from opconform.kernels.precision import widened
from opconform.kernels.shapes import copy, reshape, transpose
from opconform.kernels.tape import Value, record, value
from opconform.kernels.windows import Padding, Sizes, Window, sliding


def to_nchw(x: Value, data_format: str) -> Value:
    if data_format not in ("NCHW", "NHWC"):
        raise ValueError(f"data_format must be NCHW or NHWC, not {data_format!r}")
    check_axes("x", x, *data_format)
    return x if data_format == "NCHW" else transpose(x, (0, 3, 1, 2))


def from_nchw(y: Value, data_format: str) -> Value:
    return y if data_format == "NCHW" else transpose(y, (0, 2, 3, 1))


def unfold(image: Value, window: Window) -> Value:
    """(batch, channel, row, column) to (batch, channel, kernel row, kernel column, row, column)."""
    return record(engine_for(value(image)).im2col(value(image), window), (image, lambda g: fold(g, window)))


def fold(patches: Value, window: Window) -> Value:
    image = engine_for(value(patches)).col2im(value(patches), window)
    return record(image, (patches, lambda g: unfold(g, window)))


@widened
def im2col(
    x: Value,
    /,
    kernel: Sizes,
    stride: Sizes = 1,
    pad: Padding = 0,
    dilation: Sizes = 1,
    rounding: str = "floor",
    data_format: str = "NCHW",
) -> Value:
    """An image whose channels are each window's (channel, kernel row, kernel column)."""
    x = to_nchw(x, data_format)
    patches = copy(unfold(x, sliding(x.shape[2:], kernel, stride, pad, dilation, rounding)))
    n, c, kh, kw, oh, ow = patches.shape
    return from_nchw(reshape(patches, (n, c * kh * kw, oh, ow)), data_format)


@widened
def col2im(
    x: Value,
    /,
    size: Sizes,
    kernel: Sizes,
    stride: Sizes = 1,
    pad: Padding = 0,
    dilation: Sizes = 1,
    rounding: str = "floor",
    data_format: str = "NCHW",
) -> Value:
    """The adjoint of im2col on an image of `size`: overlapping windows add up."""
    x = to_nchw(x, data_format)
    rows, columns = window = sliding(size, kernel, stride, pad, dilation, rounding)
    channels, rest = divmod(x.shape[1], rows.kernel * columns.kernel)
    if rest:
        raise ValueError(f"{x.shape[1]} channels are no multiple of a {rows.kernel}x{columns.kernel} kernel")
    if x.shape[2:] != (rows.count, columns.count):
        raise ValueError(f"an image of {size} has {(rows.count, columns.count)} windows, not {x.shape[2:]}")
    patches = reshape(x, (x.shape[0], channels, rows.kernel, columns.kernel, *x.shape[2:]))
    return from_nchw(fold(patches, window), data_format)
