"""Seeded noise for the steps of a tape. A step's noise does not depend on the steps after it."""

import functools
import math
from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

from opconform.definition.tape import Tape

# From a run's number and the noise's size to what a replay calls on each step's result.
Noise = Callable[[int, float], Callable[[int, Any], Any]]
# From two random fractions to a new array of one step's noise.
Draw = Callable[[float, float], Any]
# Large beside a small case's tensors, so that two steps seldom cut the same noise.
_SMALLEST_POOL = 1 << 18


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
            noise = draw(*fractions[index])
            noise *= size
            noise += value
            return noise

        return disturb

    return disturber


def _by_parts(make: Callable[[Any, Any], Draw], value: Any, spread: Any) -> Draw:
    if not np.iscomplexobj(value):
        return make(value, spread)
    real, imaginary = make(np.real(value), spread), make(np.imag(value), spread)
    return lambda first, second: real(first, second) + 1j * imaginary(second, first)


def independent(tape: Tape, spreads: Mapping[int, Any]) -> Noise:
    """Gaussian, and cut from one pool, since drawing it would be most of the cost."""
    pool = _pool(_room(max((spread.size for spread in spreads.values()), default=0)))

    def make(values: Any, spread: Any) -> Draw:
        starts = _room(spread.size) - spread.size
        return lambda first, _: pool[int(first * starts) :][: spread.size].reshape(spread.shape) * spread

    return _noise(tape, {i: _by_parts(make, tape.steps[i].value, spread) for i, spread in spreads.items()})


def as_rounded(tape: Tape, spreads: Mapping[int, Any], shared: Mapping[int, Any], u: float) -> Noise:
    """The error of rounding to a grid of random pitch and phase.

    A narrow dtype has few values, and those that are equal or nearly so round alike, so their errors
    do not cancel. `shared` holds errors that take one sign throughout a step.
    """

    def make(values: Any, spread: Any) -> Draw:
        in_last_places = np.ldexp(np.abs(values), -np.frexp(spread)[1]) / u
        places = np.where(np.isfinite(in_last_places), in_last_places, 0)
        # A sawtooth of height 1 has variance 1/12.
        height = np.copysign(math.sqrt(12) * spread, values)

        def sawtooth(pitch: float, phase: float) -> Any:
            moved = places * (1 + pitch)
            moved += phase
            moved -= np.rint(moved)
            moved *= height
            return moved

        return sawtooth

    def with_shared(own: Draw, error: Any) -> Draw:
        return lambda pitch, phase: own(pitch, phase) + (error if phase < 0.5 else -error)

    draws = {i: _by_parts(make, tape.steps[i].value, spread) for i, spread in spreads.items()}
    return _noise(tape, draws | {i: with_shared(draws[i], error) for i, error in shared.items()})
