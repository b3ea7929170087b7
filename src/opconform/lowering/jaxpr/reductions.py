"""Primitives that combine elements along axes, or within sliding windows."""

import math
from collections.abc import Callable, Sequence
from typing import Any

from opconform.definition import ref
from opconform.definition.mended import NP as np
from opconform.lowering.jaxpr.shapes import pad


def _over_axes(function: Callable[..., Any]) -> Callable[..., Any]:
    return lambda x, *, axes: function(x, axis=axes)


def _reduce(*operands: Any, jaxpr: Any, dimensions: Sequence[int]) -> list[Any]:
    """By halving. The second half of `operands` are the initial values of the first."""
    count = len(operands) // 2
    kept = [n for axis, n in enumerate(np.shape(operands[0])) if axis not in dimensions]
    length = math.prod(np.shape(operands[0])[axis] for axis in dimensions)
    xs = [
        np.reshape(np.moveaxis(x, dimensions, range(len(dimensions))), (length, *kept))
        for x in operands[:count]
    ]
    xs = [np.concatenate([np.broadcast_to(first, (1, *kept)), x]) for x, first in zip(xs, operands[count:])]
    while half := len(xs[0]) // 2:
        joined = jaxpr(*(x[: 2 * half : 2] for x in xs), *(x[1::2] for x in xs))
        xs = [np.concatenate([pairs, x[2 * half :]]) for pairs, x in zip(joined, xs)]
    return [x[0] for x in xs]


def _cumulative(function: Callable[[Any, int], Any]) -> Callable[..., Any]:
    def rule(x: Any, *, axis: int, reverse: bool) -> Any:
        return np.flip(function(np.flip(x, axis), axis), axis) if reverse else function(x, axis)

    return rule


def _by_doubling(combine: Callable[[Any, Any], Any]) -> Callable[[Any, int], Any]:
    def function(x: Any, axis: int) -> Any:
        x, step = np.moveaxis(x, axis, 0), 1
        while step < len(x):
            x = np.concatenate([x[:step], combine(x[:-step], x[step:])])
            step *= 2
        return np.moveaxis(x, 0, axis)

    return function


def _windows(x: Any, fill: Any, size: Any, stride: Any, padding: Any, spread: Any, dilation: Any) -> Any:
    """(..., *lengths) to (..., *positions, *size), over the last len(size) axes."""
    config = [(*sides, step - 1) for sides, step in zip(padding, spread)]
    x = pad(x, fill, padding_config=[(0, 0, 0)] * (np.ndim(x) - len(size)) + config)
    return ref.windows(x, size, stride, dilation)


def _pooling(function: Callable[..., Any], neutral: Callable[[Any], Any]) -> Callable[..., Any]:
    def rule(
        x: Any,
        *,
        window_dimensions: Any,
        window_strides: Any,
        padding: Any,
        base_dilation: Any,
        window_dilation: Any,
    ) -> Any:
        geometry = window_dimensions, window_strides, padding, base_dilation, window_dilation
        return function(_windows(x, neutral(x.dtype), *geometry), axis=tuple(range(-x.ndim, 0)))

    return rule


def _reduce_window(
    *operands: Any,
    jaxpr: Any,
    window_dimensions: Any,
    window_strides: Any,
    padding: Any,
    base_dilation: Any,
    window_dilation: Any,
) -> list[Any]:
    count, n = len(operands) // 2, len(window_dimensions)
    geometry = window_dimensions, window_strides, padding, base_dilation, window_dilation
    windows = [_windows(x, first, *geometry) for x, first in zip(operands, operands[count:])]
    return _reduce(*windows, *operands[count:], jaxpr=jaxpr, dimensions=range(n, 2 * n))


def _convolve(
    x: Any,
    w: Any,
    *,
    window_strides: Any,
    padding: Any,
    lhs_dilation: Any,
    rhs_dilation: Any,
    dimension_numbers: Any,
    feature_group_count: int,
    batch_group_count: int,
) -> Any:
    x_axes, w_axes, y_axes = dimension_numbers
    x, w = np.transpose(x, x_axes), np.transpose(w, w_axes)
    outputs, channels, *size = w.shape
    groups, batch = feature_group_count * batch_group_count, len(x) // batch_group_count
    # Groups divide either the batch or the channels.
    x = np.reshape(x, (batch_group_count, batch, feature_group_count, channels, *x.shape[2:]))
    x = np.reshape(np.swapaxes(x, 1, 2), (groups, batch, channels, *x.shape[4:]))
    patches = _windows(x, x.dtype.type(0), size, window_strides, padding, lhs_dilation, rhs_dilation)
    places = patches.shape[3 : 3 + len(size)]
    columns = np.reshape(np.moveaxis(patches, 2, 2 + len(size)), (groups, batch * math.prod(places), -1))
    y = np.reshape(w, (groups, outputs // groups, -1)) @ np.swapaxes(columns, 1, 2)
    return np.transpose(np.swapaxes(np.reshape(y, (outputs, batch, *places)), 0, 1), np.argsort(y_axes))


RULES: dict[str, Any] = {
    "reduce_sum": _over_axes(np.sum),
    "reduce_prod": _over_axes(np.prod),
    "reduce_max": _over_axes(np.max),
    "reduce_min": _over_axes(np.min),
    "reduce_and": _over_axes(np.all),
    "reduce_or": _over_axes(np.any),
    "argmax": lambda x, *, axes: np.argmax(x, *axes),
    "argmin": lambda x, *, axes: np.argmin(x, *axes),
    "reduce": _reduce,
    "cumsum": _cumulative(np.cumsum),
    "cumprod": _cumulative(np.cumprod),
    "cummax": _cumulative(_by_doubling(np.maximum)),
    "cummin": _cumulative(_by_doubling(np.minimum)),
    "cumlogsumexp": _cumulative(_by_doubling(np.logaddexp)),
    "reduce_window_sum": _pooling(np.sum, lambda dtype: dtype.type(0)),
    "reduce_window_max": _pooling(
        np.max, lambda dtype: -np.inf if dtype.kind == "f" else np.iinfo(dtype).min
    ),
    "reduce_window_min": _pooling(np.min, lambda dtype: np.inf if dtype.kind == "f" else np.iinfo(dtype).max),
    "reduce_window": _reduce_window,
    "conv_general_dilated": _convolve,
}
