"""The short-time Fourier transform, its inverse, and the adjoints of both.

A signal is (batch, sample), and a spectrum its real and imaginary parts, each (batch, bin, frame):
one-sided and unscaled. The window is periodic, and centred in the FFT's frame.
"""

import functools
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from opconform.kernels import cpu
from opconform.kernels.arrays import Array, check_axes, check_shape, module_of
from opconform.kernels.engine import engine_for
from opconform.kernels.patches import fold, unfold
from opconform.kernels.precision import widened
from opconform.kernels.shapes import concatenate, embed, flip, reshape, split, swap_last, view
from opconform.kernels.tape import Value, Values, broadcast_to, record_all, value
from opconform.kernels.windows import SINGLE_ROW, Axis, sliding

# w[t] = a − (1 − a) cos(2πt / size)
_WINDOWS = {"hann": 0.5, "hamming": 0.54, "rectangular": 1.0}
_LEAST_ENVELOPE = 1e-11


@dataclass(frozen=True)
class Framing:
    """How a signal is cut into frames. `center` pads it by fft_size // 2 at both ends, in `pad_mode`."""

    window_size: int
    hop: int
    fft_size: int
    window: str = "hann"
    center: bool = True
    pad_mode: str = "reflect"

    def __post_init__(self) -> None:
        if self.window not in _WINDOWS:
            raise ValueError(f"the window must be one of {', '.join(_WINDOWS)}, not {self.window!r}")
        if self.pad_mode not in ("reflect", "constant"):
            raise ValueError(f"pad_mode must be reflect or constant, not {self.pad_mode!r}")
        if not 1 <= self.window_size <= self.fft_size:
            raise ValueError(f"a window of {self.window_size} does not fit an FFT of {self.fft_size}")
        if self.hop < 1:
            raise ValueError(f"the hop must be at least 1, not {self.hop}")

    @property
    def margin(self) -> int:
        return self.fft_size // 2 if self.center else 0

    @property
    def mirrored(self) -> int:
        """How many samples at each end are reflections."""
        return self.margin if self.pad_mode == "reflect" else 0

    def weights(self, like: Value) -> Array:
        a, size = _WINDOWS[self.window], self.window_size
        # The sine form keeps a Hann window's small values accurate.
        curve = 2 * a - 1 + 2 * (1 - a) * np.sin(np.pi * np.arange(size) / size) ** 2
        spare = self.fft_size - size
        return module_of(value(like)).asarray(np.pad(curve, (spare // 2, spare - spare // 2)), like.dtype)

    def over(self, length: int, margin: int) -> Axis:
        """The frames of a signal that has `margin` zeros at both ends."""
        return sliding((1, length), (1, self.fft_size), (1, self.hop), (0, margin))[1]

    def under(self, frames: int, length: int | None, margin: int) -> Axis:
        """The signal under `frames` frames, less the margins, or cut or extended to `length`."""
        size = (frames - 1) * self.hop + self.fft_size - 2 * margin if length is None else length
        if size < 1 or frames < 1:
            raise ValueError(f"{frames} frames and a length of {size} make no signal")
        return Axis(size, self.fft_size, self.hop, 1, margin, margin, frames)


def _multiplicity(n: int, like: Value) -> Array:
    """How often each one-sided bin occurs in the whole spectrum."""
    counts = np.where(2 * np.arange(n // 2 + 1) % n == 0, 1, 2)
    return module_of(value(like)).asarray(counts, like.dtype)


def _rfft(x: Value) -> tuple[Value, ...]:
    z = module_of(value(x)).fft.rfft(value(x))

    def rule(gys: Values, ys: Values, _: Sequence[bool]) -> Values:
        real, imag = (module_of(z).zeros(z.shape, x.dtype) if g is None else g for g in gys)
        return (_rfft_adjoint(real, imag, x.shape[-1]),)

    return record_all((z.real, z.imag), (x,), rule)


def _complex(real: Array, imag: Array, n: int) -> Array:
    z = module_of(real).empty_like(real, np.result_type(real.dtype, np.complex64))
    z.real, z.imag = real, imag
    # A real signal has no imaginary part in the bins that occur once, and cuFFT does not ignore one.
    z.imag[..., 0] = 0
    if n % 2 == 0:
        z.imag[..., -1] = 0
    return z


def _irfft(real: Value, imag: Value, n: int) -> Value:
    z = _complex(value(real), value(imag), n)
    xp = module_of(z)
    # NumPy's FFT copies each row in and out anyway, so it transposes for nothing. CuPy's has no `out`.
    rows = {"out": np.empty((*z.shape[:-1], n), real.dtype)} if xp is np else {}
    return record_all((xp.fft.irfft(z, n, **rows),), (real, imag), lambda gys, *_: _irfft_adjoint(gys[0]))[0]


def _rfft_adjoint(real: Value, imag: Value, n: int) -> Value:
    scale = n / _multiplicity(n, real)
    return _irfft(real * scale, imag * scale, n)


def _irfft_adjoint(x: Value) -> tuple[Value, ...]:
    scale = _multiplicity(x.shape[-1], x) / x.shape[-1]
    return tuple(part * scale for part in _rfft(x))


def _frames(x: Value, axis: Axis) -> Value:
    """(batch, sample) to (batch, frame, sample)."""
    patches = unfold(reshape(x, (x.shape[0], 1, 1, axis.size)), (SINGLE_ROW, axis))
    return swap_last(reshape(patches, (x.shape[0], axis.kernel, axis.count)))


def _overlap_add(frames: Value, axis: Axis) -> Value:
    patches = reshape(swap_last(frames), (frames.shape[0], 1, 1, axis.kernel, 1, axis.count))
    return reshape(fold(patches, (SINGLE_ROW, axis)), (frames.shape[0], axis.size))


def _window_and_envelope(framing: Framing, axis: Axis, like: Value) -> tuple[Array, Array]:
    a = value(like)
    return _planned(framing, axis, module_of(a), a.dtype, engine_for(a), str(a.device))


@functools.lru_cache(maxsize=8)
def _planned(framing: Framing, axis: Axis, xp: Any, dtype: Any, *_place: object) -> tuple[Array, Array]:
    """The window, and its overlap-added square. They are kept, since checking NOLA waits for the device."""
    weights = framing.weights(xp.empty(0, dtype))
    envelope = _overlap_add(broadcast_to(weights * weights, (1, axis.count, axis.kernel)), axis)
    least = float(envelope.min())
    if least < _LEAST_ENVELOPE:
        raise ValueError(
            f"the window breaks the NOLA condition: its squares overlap-add to {least:.3g}"
            f" at sample {int(envelope.argmin())}"
        )
    return weights, envelope


def _synthesis(real: Array, imag: Array, axis: Axis, weights: Array) -> Array:
    """The overlap-added, windowed frames. A few signals at a time, so that their frames stay in the cache."""
    engine, real, imag = engine_for(weights), swap_last(real), swap_last(imag)
    step = max(engine.scratch_bytes // (axis.count * weights.nbytes), 1)
    batches = [slice(start, start + step) for start in range(0, max(len(real), 1), step)]
    if engine is cpu and axis.kernel % axis.stride == 0 and axis.kernel // axis.stride <= axis.count:
        return _synthesis_by_hops(real, imag, batches, axis, weights)
    parts = []
    for batch in batches:
        frames = _irfft(real[batch], imag[batch], axis.kernel)
        frames *= weights
        parts.append(_overlap_add(frames, axis))
    return parts[0] if len(parts) == 1 else concatenate(parts, 0)


def _synthesis_by_hops(real: Array, imag: Array, batches: list[slice], axis: Axis, weights: Array) -> Array:
    """In blocks of one hop, signal[t] = Σ window[q] · frame[t − q][q] over q: one pass over the frames."""
    n, hop, overlap = axis.kernel, axis.stride, axis.kernel // axis.stride
    # Frames of zeros at both ends give every block as many terms.
    frames = np.zeros((len(real[batches[0]]), axis.count + 2 * (overlap - 1), overlap, hop), weights.dtype)
    inside = frames.reshape(*frames.shape[:2], n)[:, overlap - 1 :][:, : axis.count]
    near = sliding_window_view(frames, overlap, axis=1)[..., ::-1]
    blocks = np.empty((len(real), axis.count + overlap - 1, hop), weights.dtype)
    for batch in batches:
        signals = len(real[batch])
        np.fft.irfft(_complex(real[batch], imag[batch], n), n, out=inside[:signals])
        np.einsum("btqjq,qj->btj", near[:signals], weights.reshape(overlap, hop), out=blocks[batch])
    return blocks.reshape(len(real), axis.reach)[:, axis.before : axis.before + axis.size]


def _istft_adjoint(x: Value, axis: Axis, weights: Array, envelope: Array) -> tuple[Value, ...]:
    return tuple(map(swap_last, _irfft_adjoint(_frames(x / envelope, axis) * weights)))


def _mirrors(length: int, margin: int) -> tuple[tuple[slice, slice], ...]:
    """The samples that reflection repeats before and after a signal."""
    if margin >= length:
        raise ValueError(f"cannot reflect {margin} samples of a signal of {length}")
    return np.s_[:, 1 : margin + 1], np.s_[:, length - 1 - margin : length - 1]


def _check_spectrum(real: Value, imag: Value, framing: Framing) -> None:
    check_axes("the real part", real, "batch", "bin", "frame")
    check_shape("the real part", real, (real.shape[0], framing.fft_size // 2 + 1, real.shape[2]))
    check_shape("the imaginary part", imag, real.shape)


@widened
def stft(x: Value, /, framing: Framing) -> tuple[Value, ...]:
    check_axes("x", x, "batch", "sample")
    if framing.mirrored:
        head, tail = (flip(view(x, key), 1) for key in _mirrors(x.shape[1], framing.mirrored))
        x = concatenate((head, x, tail), 1)
    frames = _frames(x, framing.over(x.shape[1], framing.margin - framing.mirrored))
    return tuple(map(swap_last, _rfft(frames * framing.weights(x))))


@widened
def stft_adjoint(real: Value, imag: Value, /, framing: Framing, length: int | None = None) -> Value:
    """The adjoint of stft on a signal of `length`, by default the shortest with this many frames."""
    _check_spectrum(real, imag, framing)
    count, mirrored = real.shape[2], framing.mirrored
    length = framing.under(count, length, framing.margin).size
    axis = framing.over(length + 2 * mirrored, framing.margin - mirrored)
    if axis.count != count:
        raise ValueError(f"a signal of {length} samples has {axis.count} frames, not {count}")
    frames = _rfft_adjoint(swap_last(real), swap_last(imag), framing.fft_size)
    padded = _overlap_add(frames * framing.weights(real), axis)
    if not mirrored:
        return padded
    head, x, tail = split(padded, (mirrored, length, mirrored), 1)
    for end, key in zip((head, tail), _mirrors(length, mirrored)):
        x = x + embed(flip(end, 1), key, x.shape)
    return x


@widened
def istft(real: Value, imag: Value, /, framing: Framing, length: int | None = None) -> Value:
    """The least-squares inverse of stft. A window that breaks NOLA on the kept samples is an error."""
    _check_spectrum(real, imag, framing)
    axis = framing.under(real.shape[2], length, framing.margin)
    weights, envelope = _window_and_envelope(framing, axis, real)
    x = _synthesis(value(real), value(imag), axis, weights)
    x /= envelope
    return record_all((x,), (real, imag), lambda gys, *_: _istft_adjoint(gys[0], axis, weights, envelope))[0]


@widened
def istft_adjoint(x: Value, /, framing: Framing, frames: int | None = None) -> tuple[Value, ...]:
    """The adjoint of istft from `frames` frames, by default as many as stft makes of x."""
    check_axes("x", x, "batch", "sample")
    length = x.shape[1]
    count = framing.over(length, framing.margin).count if frames is None else frames
    axis = framing.under(count, length, framing.margin)
    return _istft_adjoint(x, axis, *_window_and_envelope(framing, axis, x))
