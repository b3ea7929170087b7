"""Reductions over windows: pooling and local response normalisation."""

import math

import numpy as np

from opconform.kernels.arrays import Array, check_axes, module_of
from opconform.kernels.engine import engine_for
from opconform.kernels.patches import fold, from_nchw, to_nchw
from opconform.kernels.precision import widened
from opconform.kernels.shapes import reshape, squeeze
from opconform.kernels.tape import Value, broadcast_to, record, record_with_output, sum_to, value
from opconform.kernels.windows import Axis, Padding, Sizes, Window, sliding


def _pick(x: Value, taps: Array, window: Window) -> Value:
    y = engine_for(taps).pick_taps(value(x), taps, window)
    return record(y, (x, lambda g: _place(g, taps, window)))


def _place(y: Value, taps: Array, window: Window) -> Value:
    x = engine_for(taps).place_taps(value(y), taps, window)
    return record(x, (y, lambda g: _pick(g, taps, window)))


def _window_sum(x: Value, window: Window) -> Value:
    def spread(g: Value) -> Value:
        n, c, oh, ow = g.shape
        patches = (n, c, window[0].kernel, window[1].kernel, oh, ow)
        return fold(broadcast_to(reshape(g, (n, c, 1, 1, oh, ow)), patches), window)

    return record(engine_for(value(x)).window_sum(value(x), window), (x, spread))


@widened
def max_pool2d(
    x: Value,
    /,
    kernel: Sizes,
    stride: Sizes,
    pad: Padding = 0,
    dilation: Sizes = 1,
    rounding: str = "floor",
    data_format: str = "NCHW",
) -> Value:
    """Padding is −inf, a NaN wins, and the first of equal maxima takes the gradient."""
    x = to_nchw(x, data_format)
    window = sliding(x.shape[2:], kernel, stride, pad, dilation, rounding)
    y, taps = engine_for(value(x)).max_pool(value(x), window)
    return from_nchw(record(y, (x, lambda g: _place(g, taps, window))), data_format)


def _counted(axis: Axis, count_pad: bool) -> Array:
    """How many taps of each window count towards its mean."""
    low, high = (-axis.before, axis.size + axis.after) if count_pad else (0, axis.size)
    starts = np.arange(axis.count) * axis.stride - axis.before
    return np.clip(starts + axis.kernel, low, high) - np.clip(starts, low, high)


@widened
def avg_pool2d(
    x: Value,
    /,
    kernel: Sizes,
    stride: Sizes,
    pad: Padding = 0,
    rounding: str = "floor",
    count_pad: bool = True,
    data_format: str = "NCHW",
) -> Value:
    """`count_pad` puts the padding in the divisor; what a last window overhangs beyond it never counts."""
    x = to_nchw(x, data_format)
    window = sliding(x.shape[2:], kernel, stride, pad, 1, rounding)
    counts = np.outer(*(_counted(axis, count_pad) for axis in window))
    if not counts.all():
        raise ValueError("a window lies wholly outside the input, so it has no mean")
    return from_nchw(_window_sum(x, window) / module_of(value(x)).asarray(counts, x.dtype), data_format)


@widened
def global_avg_pool1d(x: Value, /, data_format: str = "NCW", keepdims: bool = False) -> Value:
    if data_format not in ("NCW", "NWC"):
        raise ValueError(f"data_format must be NCW or NWC, not {data_format!r}")
    check_axes("x", x, *data_format)
    axis = data_format.index("W")
    mean = sum_to(x, (*x.shape[:axis], 1, *x.shape[axis + 1 :])) / x.shape[axis]
    return mean if keepdims else squeeze(mean, axis)


def _power(x: Value, exponent: float) -> Value:
    # Dividing last keeps x^(exponent − 2), which underflows early, out of the second derivative.
    return record_with_output(value(x) ** exponent, x, lambda g, y: g * y * exponent / x)


@widened
def local_response_norm(
    x: Value,
    /,
    n: int = 5,
    k: float = 2.0,
    alpha: float = 1e-4,
    beta: float = 0.75,
    before: int | None = None,
) -> Value:
    """x · (k + alpha · Σ x²)^−beta over n channels, `before` of them (n // 2 by default) ahead of x's own."""
    if x.ndim < 2:
        raise ValueError(f"x must have the axes (batch, channel, ...), but has shape {x.shape}")
    before = n // 2 if before is None else before
    plane = (x.shape[1], math.prod(x.shape[2:]))
    window = sliding(plane, (n, 1), 1, ((before, n - 1 - before), 0))
    squares = _window_sum(reshape(x * x, (x.shape[0], 1, *plane)), window)
    return x * _power(k + alpha * reshape(squares, x.shape), -beta)
