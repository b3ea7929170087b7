"""The helpers that specs see as `ref`. Their names are public."""

from collections.abc import Callable, Sequence
from typing import Any

import autograd.numpy as anp
import numpy as np
from autograd import make_vjp
from autograd.tracer import getval

from opconform.definition.overrides import overridden
from opconform.definition.primitives import (
    erf,
    erfc,
    erfinv,
    gather,
    lgamma,
    polygamma,
    positions,
    scatter_add,
    sigmoid,
    strict_expm1,
)
from opconform.definition.rules import amax
from opconform.definition.singular import limit
from opconform.dtypes import DTYPES

__all__ = [
    "adjoint",
    "as_given",
    "erf",
    "erfc",
    "erfinv",
    "gather",
    "leading_sign",
    "lgamma",
    "limit",
    "logsumexp",
    "next_after",
    "overlap_add",
    "padding",
    "polygamma",
    "scatter_add",
    "shift",
    "sigmoid",
    "softmax",
    "strict_expm1",
    "window",
    "windows",
]


def shift(x: Any, axis: Any = -1) -> Any:
    return x - amax(x, axis, keepdims=True)


def softmax(x: Any, axis: Any = -1) -> Any:
    e = anp.exp(shift(x, axis))
    return e / anp.sum(e, axis=axis, keepdims=True)


def logsumexp(x: Any, axis: Any = -1, keepdims: bool = False) -> Any:
    top = amax(x, axis, keepdims=True)
    if np.isinf(getval(top)).any():
        # A row that a mask hides whole gives -inf, and no inf - inf.
        top = anp.where(np.isinf(getval(top)), 0.0, top)
    y = top + anp.log(anp.sum(anp.exp(x - top), axis=axis, keepdims=True))
    return y if keepdims else anp.squeeze(y, axis)


def leading_sign(x: Any, axis: int) -> Any:
    """The constant factor, of size 1, that makes the largest element along an axis real and positive."""
    place = np.expand_dims(anp.argmax(anp.abs(x), axis), axis)
    largest = np.take_along_axis(getval(x), place, axis)
    return np.where(largest == 0, 1, np.conj(largest) / np.abs(largest))


def as_given(x: Any) -> Any:
    """An input as a constant, so that a comparison of it is judged even at a tie."""
    return np.asarray(getval(x))


def next_after(a: Any, b: Any, dtype: str) -> Any:
    """As a constant, since no rounding takes part."""
    own = DTYPES[dtype].numpy
    return np.nextafter(np.asarray(getval(a)).astype(own), np.asarray(getval(b)).astype(own)).astype(float)


def _window_positions(index: Any, size: Sequence[int], stride: Any, dilation: Any) -> Any:
    n = len(size)
    stride, dilation = np.broadcast_to(stride, n), np.broadcast_to(dilation, n)
    extent = tuple(d * (k - 1) + 1 for k, d in zip(size, dilation))
    view: Any = np.lib.stride_tricks.sliding_window_view(index, extent, axis=tuple(range(-n, 0)))
    return view[(..., *(slice(None, None, step) for step in (*stride, *dilation)))].copy()


def windows(x: Any, size: Sequence[int], stride: Any = 1, dilation: Any = 1) -> Any:
    """(..., *lengths) to (..., *positions, *size), over the last len(size) axes."""
    return gather(x, _window_positions(positions(x), size, stride, dilation))


def overlap_add(patches: Any, lengths: Sequence[int], stride: Any = 1, dilation: Any = 1) -> Any:
    """The adjoint of `windows`: (..., *positions, *size) to (..., *lengths)."""
    n = len(lengths)
    shape = (*anp.shape(patches)[: -2 * n], *lengths)
    index = _window_positions(
        np.arange(np.prod(shape)).reshape(shape), anp.shape(patches)[-n:], stride, dilation
    )
    if index.shape != anp.shape(patches):
        raise ValueError(
            f"lengths {list(lengths)} have patches of shape {index.shape}, not {anp.shape(patches)}"
        )
    return scatter_add(patches, index, shape)


def adjoint(linear: Callable[[Any], Any], shape: Sequence[int], y: Any) -> Any:
    """Aᵀ y, for a linear function of one array of `shape`."""
    with overridden():
        return make_vjp(linear)(np.zeros(shape))[0](y)


def padding(
    lengths: Sequence[int],
    size: Any,
    stride: Any = 1,
    pad: Any = 0,
    dilation: Any = 1,
    rounding: str = "floor",
) -> list[list[int]]:
    """[before, after] for each axis, such that plain sliding windows give the mode's output size.

    `pad` is "valid", "same", or numbers for both sides. `rounding` is "floor"; "cover_all", where a last
    window may overhang; or "ceil", where it may overhang but must start before the padding at the end.
    """
    if rounding not in ("floor", "ceil", "cover_all"):
        raise ValueError(f"unknown rounding '{rounding}'")
    amounts = 0 if pad in ("same", "valid") else pad
    sides = []
    for n, k, s, p, d in np.stack(np.broadcast_arrays(lengths, size, stride, amounts, dilation), 1).tolist():
        extent = d * (k - 1) + 1
        if pad == "same":
            missing = max((-(-n // s) - 1) * s + extent - n, 0)
            sides.append([missing // 2, missing - missing // 2])
            continue
        overhang = 0 if rounding == "floor" else -(n + 2 * p - extent) % s
        starts_outside = n + 2 * p + overhang - extent >= n + p
        sides.append([p, p + (0 if rounding == "ceil" and starts_outside else overhang)])
    return sides


def window(name: str, length: int, frame: int | None = None) -> Any:
    """A periodic hann, hamming or rectangular window, centred among zeros in `frame` samples."""
    level = {"hann": 0.5, "hamming": 0.54, "rectangular": 1.0}[name]
    values = level - (1 - level) * np.cos(2 * np.pi * np.arange(length) / length)
    spare = (frame or length) - length
    return np.pad(values, (spare // 2, spare - spare // 2))
