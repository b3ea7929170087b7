"""Resizing and sampling, in the catalogue's formulas."""

import enum
import itertools
import math
from collections.abc import Callable, Sequence

import numpy
from autograd.tracer import getval

from opconform.definition import ref
from opconform.definition.mended import NP as np
from opconform.lowering.formulas import along
from opconform.lowering.graph import Array, Rule

# From an array, an axis, its new length, the scale that the caller gave and `align_corners`.
Resize = Callable[[Array, int, int, float | None, bool], Array]
# Keys' parameter, as PyTorch chooses it without antialiasing and with it.
_CUBIC, _SMOOTH_CUBIC = -0.75, -0.5
# In pixels, for the slope of a weight. Only a tolerance depends on it.
_STEP = 1e-3


class Mode(enum.IntEnum):
    LINEAR, NEAREST, CUBIC = range(3)


class Outside(enum.IntEnum):
    ZEROS, BORDER, REFLECTION = range(3)


def _resizing(resize: Resize, takes_corners: bool = True) -> Rule:
    def rule(x: Array, size: Sequence[int], *rest: Array) -> Array:
        corners, *scales = rest if takes_corners else (False, *rest)
        for axis, (length, scale) in enumerate(zip(size, scales), 2):
            x = resize(x, axis, length, scale, corners)
        return x

    return rule


def _nearest(offset: float) -> Rule:
    def resize(x: Array, axis: int, m: int, scale: float | None, _corners: bool) -> Array:
        # PyTorch finds the source pixel in float32, whatever the dtype.
        n = np.shape(x)[axis]
        at = (numpy.arange(m) + offset) * numpy.float32(1 / scale if scale else n / m)
        return along(x, axis, numpy.minimum(at.astype(numpy.float32).astype(int), n - 1))

    return _resizing(resize, takes_corners=False)


def _sources(x: Array, axis: int, m: int, scale: float | None, corners: bool) -> Array:
    n, i = np.shape(x)[axis], numpy.arange(m).reshape([m] + [1] * (np.ndim(x) - 1 - axis))
    return i * (n - 1) / max(m - 1, 1) if corners else (i + 0.5) * (1 / scale if scale else n / m) - 0.5


def _pixels(x: Array, axis: int, at: Array) -> Array:
    return along(x, axis, numpy.clip(at.ravel(), 0, np.shape(x)[axis] - 1).astype(int))


def _linear(x: Array, axis: int, m: int, scale: float | None, corners: bool) -> Array:
    if m == np.shape(x)[axis]:
        return x
    at = numpy.maximum(_sources(x, axis, m, scale, corners), 0)
    first = _pixels(x, axis, below := numpy.floor(at))
    rise = _pixels(x, axis, below + 1) - first
    # (at - below) rise, multiplied out so that it rounds at the size of `at`, as a kernel's coordinate does.
    return first + (at * rise - below * rise)


def _near(d: Array, a: float = _CUBIC) -> Array:
    return ((a + 2) * d - (a + 3)) * d * d + 1


def _far(d: Array, a: float = _CUBIC) -> Array:
    return ((a * d - 5 * a) * d + 8 * a) * d - 4 * a


def _keys(d: Array, a: float) -> Array:
    return numpy.where(d < 1, _near(d, a), _far(d, a) * (d < 2))


def _cubic_taps(at: Array) -> list[tuple[Array, Array]]:
    below = np.floor(at)
    t = at - below
    return list(zip((below + k for k in (-1, 0, 1, 2)), (_far(t + 1), _near(t), _near(1 - t), _far(2 - t))))


def _weighed(x: Array, axis: int, at: Array, pixels: Array, weights: Callable[[Array], Array]) -> Array:
    """`pixels` has a row for each tap, and `weights` gives the like from the coordinates."""
    taps = [_pixels(x, axis, row) for row in pixels]
    slopes = (weights(at + _STEP) - weights(at - _STEP)) / (2 * _STEP)
    y, rise = (sum(tap * w for tap, w in zip(taps, rows)) for rows in (weights(at), slopes))
    rise = np.where(numpy.isfinite(getval(rise)), rise, 0.0)
    # The second term is zero, and rounds at the size of `at`, as a kernel's coordinate does.
    return y + (at * rise - at * rise)


def _cubic(x: Array, axis: int, m: int, scale: float | None, corners: bool) -> Array:
    at = _sources(x, axis, m, scale, corners)
    pixels = numpy.add.outer([-1, 0, 1, 2], numpy.floor(at))
    return _weighed(x, axis, at, pixels, lambda at: _keys(abs(pixels - at), _CUBIC))


def _smoothing(radius: int, kernel: Callable[[Array], Array]) -> Rule:
    """With antialiasing: the kernel widens by the factor by which an axis shrinks."""

    def resize(x: Array, axis: int, m: int, scale: float | None, corners: bool) -> Array:
        if m == (n := np.shape(x)[axis]):
            return x
        step = (n - 1) / (m - 1 or math.inf) if corners else 1 / scale if scale else n / m
        at, width = (_sources(x, axis, m, 1.0, False) + 0.5) * step - 0.5, max(step, 1)
        pixels = numpy.add.outer(range(math.ceil(2 * radius * width)), numpy.ceil(at - radius * width))

        def weights(at: Array) -> Array:
            found = kernel(abs(pixels - at) / width) * (pixels >= 0) * (pixels < n)
            return found / found.sum(0)

        return _weighed(x, axis, at, pixels, weights)

    return _resizing(resize)


def _inside(at: Array, n: int, outside: int, corners: bool) -> Array:
    if outside == Outside.REFLECTION and n > 1:
        start, span = (0, n - 1) if corners else (-0.5, n)
        turns = np.floor((at - start) / span)
        at = start + turns % 2 * span + (at - start - turns * span) * (1 - 2 * (turns % 2))
    return at if outside == Outside.ZEROS else np.clip(at, 0, n - 1)


def _taps(at: Array, n: int, mode: int, outside: int, corners: bool) -> list[tuple[Array, Array]]:
    """The pixels along one axis that a coordinate in [-1, 1] reads, with their weights."""
    at = (at + 1) * (n - 1) / 2 if corners else ((at + 1) * n - 1) / 2
    if mode == Mode.CUBIC:
        return [(_inside(pixel, n, outside, corners), weight) for pixel, weight in _cubic_taps(at)]
    at = _inside(at, n, outside, corners)
    if mode == Mode.NEAREST:
        return [(np.rint(at), 1.0)]
    below = np.floor(at)
    return [(below, 1 - (at - below)), (below + 1, at - below)]


def _sample(x: Array, grid: Array, mode: int, outside: int, corners: bool) -> Array:
    batch, channels, *lengths = np.shape(x)
    # The grid lists the last axis first.
    axes = [_taps(grid[:, None, ..., -1 - i], n, mode, outside, corners) for i, n in enumerate(lengths)]
    planes, y = numpy.arange(batch * channels).reshape(batch, channels, *[1] * len(lengths)), 0.0
    for taps in itertools.product(*axes):
        index, inside = planes, numpy.True_
        for (at, _), n in zip(taps, lengths):
            index, inside = index * n + at, inside & (at >= 0) & (at < n)
        pixels = ref.gather(x, numpy.where(inside, index, 0).astype(int))
        y = y + np.where(inside, pixels, 0.0) * math.prod(weight for _, weight in taps)
    return y


RULES: dict[str, Rule] = {
    **{f"upsample_nearest{n}d": _nearest(0.0) for n in (1, 2, 3)},
    **{f"_upsample_nearest_exact{n}d": _nearest(0.5) for n in (1, 2, 3)},
    **dict.fromkeys(("upsample_linear1d", "upsample_bilinear2d", "upsample_trilinear3d"), _resizing(_linear)),
    "upsample_bicubic2d": _resizing(_cubic),
    "_upsample_bilinear2d_aa": _smoothing(1, lambda d: numpy.maximum(1 - d, 0)),
    "_upsample_bicubic2d_aa": _smoothing(2, lambda d: _keys(d, _SMOOTH_CUBIC)),
    "grid_sampler_2d": _sample,
    "grid_sampler_3d": _sample,
}
