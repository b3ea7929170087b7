"""The NumPy engine. engine.Engine says what each function does."""

import itertools
import math

import numpy as np
from numpy.lib.stride_tricks import as_strided

from opconform.kernels.arrays import Array
from opconform.kernels.lstm_state import LstmState, by_gate
from opconform.kernels.nonlinearity import CellActivations
from opconform.kernels.windows import Axis, Window

# Patches of this size are still in the cache when the matrix product reads them.
scratch_bytes = 1 << 20
shifts_products = True


def _canvas(like: Array, window: Window, fill: float) -> tuple[Array, Array]:
    """A padded image that holds every window, and the view of the image proper within it."""
    shape = (*like.shape[:2], *(max(axis.reach, axis.before + axis.size) for axis in window))
    canvas = np.full(shape, fill, like.dtype)
    rows, columns = (slice(axis.before, axis.before + axis.size) for axis in window)
    return canvas, canvas[:, :, rows, columns]


def _patches(canvas: Array, window: Window, writeable: bool = False) -> Array:
    rows, columns = window
    *planes, down, across = canvas.strides
    return as_strided(
        canvas,
        (*canvas.shape[:2], rows.kernel, columns.kernel, rows.count, columns.count),
        (
            *planes,
            down * rows.dilation,
            across * columns.dilation,
            down * rows.stride,
            across * columns.stride,
        ),
        writeable=writeable,
    )


def im2col(image: Array, window: Window, fill: float = 0) -> Array:
    if not (window[0].is_padded or window[1].is_padded):
        return _patches(image, window)
    canvas, inside = _canvas(image, window, fill)
    inside[...] = image
    return _patches(canvas, window)


def _disjoint_taps(axis: Axis) -> list[slice]:
    """Runs of taps that never meet on one element, so that each run is one vector addition."""
    run = axis.kernel if axis.count == 1 else axis.stride // math.gcd(axis.stride, axis.dilation)
    return [slice(start, start + run) for start in range(0, axis.kernel, run)]


def _add_taps(canvas: Array, patches: Array, window: Window) -> None:
    target = _patches(canvas, window, writeable=True)
    for down, across in itertools.product(*map(_disjoint_taps, window)):
        sums = target[:, :, down, across]
        sums += patches[:, :, down, across]


def col2im(patches: Array, window: Window) -> Array:
    batch, channels = patches.shape[:2]
    rows, columns = window
    image = np.empty((batch, channels, rows.size, columns.size), patches.dtype)
    # A few planes at a time, so that the sums stay in the cache from one tap to the next.
    planes = max(scratch_bytes // 4 // (rows.reach * columns.reach * patches.itemsize), 1)
    images = max(planes // max(channels, 1), 1)
    for n, c in itertools.product(range(0, batch, images), range(0, channels, planes)):
        block = np.s_[n : n + images, c : c + planes]
        canvas, inside = _canvas(patches[block], window, 0)
        _add_taps(canvas, patches[block], window)
        image[block] = inside
    return image


def add_patches(image: Array, patches: Array, window: Window) -> None:
    if window[0].is_padded or window[1].is_padded:
        image += col2im(patches, window)
    else:
        _add_taps(image, patches, window)


def window_sum(image: Array, window: Window) -> Array:
    return im2col(image, window).sum((2, 3))


def _by_tap(patches: Array) -> Array:
    n, c, kh, kw, oh, ow = patches.shape
    return patches.reshape(n, c, kh * kw, oh, ow)


def max_pool(image: Array, window: Window) -> tuple[Array, Array]:
    patches = _by_tap(im2col(image, window, -np.inf))
    taps = patches.argmax(2)
    return np.take_along_axis(patches, taps[:, :, None], 2)[:, :, 0], taps


def pick_taps(image: Array, taps: Array, window: Window) -> Array:
    return np.take_along_axis(_by_tap(im2col(image, window)), taps[:, :, None], 2)[:, :, 0]


def place_taps(pooled: Array, taps: Array, window: Window) -> Array:
    rows, columns = window
    every = np.arange(rows.kernel * columns.kernel).reshape(rows.kernel, columns.kernel, 1, 1)
    return col2im(np.where(taps[:, :, None, None] == every, pooled[:, :, None, None], 0), window)


def take_rows(matrix: Array, rows: Array) -> Array:
    return matrix[rows]


def add_rows(matrix: Array, rows: Array, height: int) -> Array:
    total = np.zeros((height, matrix.shape[1]), matrix.dtype)
    np.add.at(total, rows, matrix)
    return total


def lstm_steps(state: LstmState, w_h: Array, peepholes: Array | None, activations: CellActivations) -> None:
    weights = np.ascontiguousarray(w_h.T)
    # A contiguous block is one loop for a ufunc, where a gate's rows would be one each.
    gates = np.empty(by_gate(state.gates).shape[1:], w_h.dtype)
    for t, stored in enumerate(by_gate(state.gates)):
        c_before, c, squashed, h = state.c[t], state.c[t + 1], state.squashed[t], state.h[t + 1]
        i, f, g, o = np.add(stored, by_gate(state.h[t] @ weights), out=gates)
        if peepholes is not None:
            gates[:2] += peepholes[:2, None] * c_before
        activations.gate.write(gates[:2], gates[:2])
        activations.candidate.write(g, g)
        np.multiply(f, c_before, out=c)
        c += np.multiply(i, g, out=h)
        if peepholes is not None:
            o += peepholes[2] * c
        activations.gate.write(o, o)
        activations.output.write(c, squashed)
        np.multiply(o, squashed, out=h)
        stored[...] = gates
