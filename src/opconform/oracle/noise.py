"""Seeded noise for the steps of a tape. A step's noise does not depend on the steps after it."""

import functools
import math
from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

from opconform.definition.tape import Tape
from opconform.oracle.chunks import parts

# From a run's number and the noise's size to what a replay calls on each step's result.
Noise = Callable[[int, float], Callable[[int, Any], Any]]
# From a part of a step's flat result, the noise's size and two random fractions to a new array of noise.
Draw = Callable[[slice, float, float, float], Any]
# Large beside a small case's tensors, so that two steps seldom cut the same noise.
_SMALLEST_POOL = 1 << 18
# To which a value is placed between two points of the grid.
_FRACTION_BITS = 10
_EXPONENT = 0x7FF << 52


@functools.lru_cache(maxsize=2)
def _pool(size: int) -> Any:
    return np.random.default_rng(0).standard_normal(size)


@functools.cache
def _fractions(run: int, bits: int) -> list[list[float]]:
    return np.random.default_rng(run).random((1 << bits, 2)).tolist()  # type: ignore[no-any-return]


def _room(size: int) -> int:
    return max(_SMALLEST_POOL, 2 << size.bit_length())


def _noise(tape: Tape, draws: Mapping[int, Draw]) -> Noise:
    def disturber(run: int, size: float) -> Callable[[int, Any], Any]:
        fractions = _fractions(run, len(tape.steps).bit_length())

        def disturb(index: int, value: Any) -> Any:
            if (draw := draws.get(index)) is None:
                return value
            flat = np.ravel(value)
            noisy = np.empty(flat.size, np.result_type(flat, float))
            for part in parts(flat.size):
                np.add(draw(part, size, *fractions[index]), flat[part], out=noisy[part])
            return noisy.reshape(np.shape(value))

        return disturb

    return disturber


def _by_components(make: Callable[[Any, Any], Draw], value: Any, spread: Any) -> Draw:
    if not np.iscomplexobj(value):
        return make(np.ravel(value), np.ravel(spread))
    real, imaginary = (make(np.ravel(x), np.ravel(spread)) for x in (np.real(value), np.imag(value)))
    return lambda part, size, a, b: real(part, size, a, b) + 1j * imaginary(part, size, b, a)


def independent(tape: Tape, spreads: Mapping[int, Any], block: int = 0) -> Noise:
    """Gaussian, and cut from one pool, since drawing it would be most of the cost.

    Each block of a large case cuts it elsewhere.
    """
    pool = _pool(_room(max((spread.size for spread in spreads.values()), default=0)))

    def make(values: Any, spread: Any) -> Draw:
        starts = _room(spread.size) - spread.size

        def draw(part: slice, size: float, first: float, second: float) -> Any:
            noise = pool[int((first + block * second) % 1 * starts) :][part] * spread[part]
            noise *= size
            return noise

        return draw

    return _noise(tape, {i: _by_components(make, tape.steps[i].value, s) for i, s in spreads.items()})


def _binade(sizes: Any) -> Any:
    """The next power of two above each. frexp and ldexp take several times as long."""
    return 2 * (np.asarray(sizes, np.float64).view(np.int64) & _EXPONENT).view(np.float64)


def as_rounded(tape: Tape, spreads: dict[int, Any], shared: Mapping[int, Any], u: float) -> Noise:
    """The error of rounding to a grid of random pitch and phase.

    A narrow dtype has few values, and those that are equal or nearly so round alike, so their errors
    do not cancel. `shared` holds errors that take one sign throughout a step.
    """

    def make(values: Any, spread: Any) -> Draw:
        places, height = np.empty(values.size, np.int32), np.empty(values.size)
        for part in parts(values.size):
            places[part] = np.abs(values[part]) / _binade(spread[part]) * (2.0**_FRACTION_BITS / u)
            # A sawtooth of height 1 has variance 1/12.
            np.copysign(math.sqrt(12) / 2**32 * spread[part], values[part], out=height[part])

        def sawtooth(part: slice, size: float, pitch: float, phase: float) -> Any:
            # One tooth is 2³², so the overflow of int32 leaves the fraction.
            moved = places[part] * int((1 + pitch) * 2 ** (32 - _FRACTION_BITS))
            moved += int((phase - 0.5) * 2**32)
            noise = moved * size
            noise *= height[part]
            return noise

        return sawtooth

    def with_shared(own: Draw, error: Any) -> Draw:
        return lambda part, size, pitch, phase: (
            own(part, size, pitch, phase) + size * math.copysign(1, 0.5 - phase) * error[part]
        )

    # Each spread is let go of as soon as it has been used.
    draws = {i: _by_components(make, tape.steps[i].value, spreads.pop(i)) for i in list(spreads)}
    return _noise(tape, draws | {i: with_shared(draws[i], np.ravel(error)) for i, error in shared.items()})
