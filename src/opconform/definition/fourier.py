"""np.fft from one complex transform, so that every length and norm has the right derivative."""

from collections.abc import Callable
from typing import Any

import autograd.numpy as anp
import numpy as np

from opconform.definition.primitives import dft


def _resized(z: Any, n: int) -> Any:
    *batch, length = anp.shape(z)
    return z[..., :n] if n <= length else anp.concatenate([z, np.zeros((*batch, n - length))], axis=-1)


def _forward(z: Any, n: int | None) -> tuple[Any, int]:
    n = anp.shape(z)[-1] if n is None else n
    return dft(_resized(z, n)), n


def _inverse(z: Any, n: int | None) -> tuple[Any, int]:
    y, n = _forward(anp.conj(z), n)
    return anp.conj(y), n


def _real_forward(x: Any, n: int | None) -> tuple[Any, int]:
    y, n = _forward(x, n)
    return y[..., : n // 2 + 1], n


def _real_inverse(z: Any, n: int | None) -> tuple[Any, int]:
    n = 2 * (anp.shape(z)[-1] - 1) if n is None else n
    z = _resized(z, n // 2 + 1)
    y, _ = _inverse(anp.concatenate([z, anp.conj(z[..., (n - 1) // 2 : 0 : -1])], axis=-1), n)
    return anp.real(y), n


def _along(transform: Callable[[Any, int | None], tuple[Any, int]], scaled_in: str) -> Callable[..., Any]:
    def function(a: Any, n: int | None = None, axis: int = -1, norm: str | None = None) -> Any:
        y, length = transform(anp.moveaxis(a, axis, -1), n)
        y = y / np.sqrt(length) if norm == "ortho" else y / length if (norm or "backward") == scaled_in else y
        return anp.moveaxis(y, -1, axis)

    return function


fft, rfft = _along(_forward, "forward"), _along(_real_forward, "forward")
ifft, irfft = _along(_inverse, "backward"), _along(_real_inverse, "backward")


def _over_axes(last: Callable[..., Any], rest: Callable[..., Any], default: Any) -> Callable[..., Any]:
    def function(a: Any, s: Any = None, axes: Any = default, norm: str | None = None) -> Any:
        axes = range(-len(s or anp.shape(a)), 0) if axes is None else axes
        steps = list(zip([rest] * (len(axes) - 1) + [last], s or [None] * len(axes), axes))
        # The real transform comes first going forward, and last going back.
        for step, n, axis in steps if last is irfft else reversed(steps):
            a = step(a, n, axis, norm)
        return a

    return function


_PAIRS = {"fft": (fft, fft), "ifft": (ifft, ifft), "rfft": (rfft, fft), "irfft": (irfft, ifft)}
FUNCTIONS = {
    **{name: pair[0] for name, pair in _PAIRS.items()},
    **{f"{name}2": _over_axes(*pair, (-2, -1)) for name, pair in _PAIRS.items()},
    **{f"{name}n": _over_axes(*pair, None) for name, pair in _PAIRS.items()},
}
