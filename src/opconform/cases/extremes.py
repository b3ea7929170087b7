"""Draws that depend on the input's dtype or its place in the call, and those of special matrices."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.random import Generator

from opconform.dtypes import DTYPES

Shape = tuple[int, ...]


@dataclass(frozen=True)
class Place:
    """What a draw knows of its input."""

    shape: Shape
    dtype: str
    low: float
    high: float
    # It is the call's first data input; it has another dtype than the case's.
    is_first: bool
    is_mixed: bool


def _between(rng: Generator, low: float, high: float, shape: Shape) -> Any:
    """Of either sign, with sizes that are evenly spread in their logarithm."""
    return rng.choice([-1, 1], shape) * np.exp(rng.uniform(math.log(low), math.log(high), shape))


def opposite(first_is_huge: bool, own: Generator, shared: Generator, place: Place) -> Any:
    dtype = DTYPES[place.dtype]
    if place.is_first == first_is_huge:
        return _between(own, dtype.largest / 16, dtype.largest / 2, place.shape)
    return _between(own, 16 * dtype.smallest_normal, 128 * dtype.smallest_normal, place.shape)


def subnormal(own: Generator, shared: Generator, place: Place) -> Any:
    """The other operands are small, so that a slope such as p / x may still fit the dtype."""
    end = DTYPES[place.dtype].smallest_normal
    low, high = (end / 16, end) if place.is_first else (2**-9, 1)
    return _between(own, low, high, place.shape)


def quotients(own: Generator, shared: Generator, place: Place) -> Any:
    """The first operand is a whole multiple of the others but for its own rounding, to either side."""
    divisor = DTYPES[place.dtype].round(_between(shared, 0.05, 20, place.shape))
    return divisor * np.rint(_between(own, 3, 60, place.shape)) if place.is_first else divisor


def beyond_float16(own: Generator, shared: Generator, place: Place) -> Any:
    """Only the wider operand holds its values, and their product with the other's fits either dtype."""
    low, high = (2**16, 2**19) if place.is_mixed else (2**-9, 2**-5)
    return _between(own, low, high, place.shape)


def every_binade(own: Generator, shared: Generator, place: Place) -> Any:
    """Over float8's range and past it, on and halfway between its numbers, which have up to four digits."""
    digits = own.integers(16, 32, place.shape) + own.choice([0, 0.3], place.shape)
    values = own.choice([-1, 1], place.shape) * np.ldexp(digits, own.integers(-23, 13, place.shape))
    return np.clip(values, -DTYPES[place.dtype].largest, DTYPES[place.dtype].largest)


def ends(own: Generator, shared: Generator, place: Place) -> Any:
    """Integers at the ends of their range, around zero, and just past what each float holds."""
    low, high = int(place.low), int(place.high)
    past = [sign * (2**bits + 1) for bits in (8, 11, 24, 31, 53) for sign in (1, -1)]
    pool = [low, low, low + 1, high, high, high - 1, high // 2 + 1, -3, -2, -1, 0, 1, 2, 3, 7, *past]
    inside = np.array([n for n in pool if low <= n <= high], place.dtype)
    return own.permutation(np.resize(own.permutation(inside), math.prod(place.shape))).reshape(place.shape)


def wide(own: Generator, shared: Generator, place: Place) -> Any:
    """Integers whose sums of hundreds stay in range, as do their products with the small other operands."""
    top = max(int(place.high) >> 12, 9) if place.is_first else 9
    low, high = max(-top, int(place.low)), min(top, int(place.high))
    return own.integers(low, max(low, high), place.shape, place.dtype, endpoint=True)


def masked(own: Generator, shared: Generator, shape: Shape) -> Any:
    """The first row is hidden whole, and the last column of every row."""
    values = own.standard_normal(shape or 1)
    values[..., -1] = values[(0,) * (len(shape) - 1)] = -np.inf
    return values.reshape(shape)


def rank_deficient(own: Generator, shared: Generator, shape: Shape) -> Any:
    """Each matrix has a column of zeros, which every elimination finds to be exactly singular."""
    values = own.standard_normal(shape)
    if len(shape) > 1:
        values[..., :1] = 0
    return values


def repeated_values(own: Generator, shared: Generator, shape: Shape) -> Any:
    """2 I + u uᵀ, whose singular values and eigenvalues are all 2 but one. Every dtype holds it exactly."""
    if len(shape) < 2:
        return own.standard_normal(shape)
    u = own.choice([-1, -0.5, 0.5, 1], (*shape[:-2], max(shape[-2:]), 1))
    u[..., min(shape[-2:]) :, :] = 0
    return 2 * np.eye(shape[-2], shape[-1]) + (u * u.swapaxes(-1, -2))[..., : shape[-2], : shape[-1]]
