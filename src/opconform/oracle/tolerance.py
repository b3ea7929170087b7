"""Tolerances, from the spread of the whole computation under rounding noise.

tolerance = 10 (u (σ + |expected| + floor) + tiny), with floor = rms(σ) over the tensor
"""

import functools
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from opconform.dtypes import Dtype
from opconform.oracle.derivatives import Name, Recording
from opconform.oracle.rounding import Arithmetic, Noise, spreads

# In standard deviations. It covers the tail of a million elements, and σ's own error from few runs.
SAFETY = 10
# They give σ to about a quarter, and each costs a replay.
RUNS = 8
# Small enough for the response to be linear, and 2¹⁷ times float64's own rounding.
LINEAR = 2.0**-36
# In units of u: noise this large stands for real rounding, at the far end of what a kernel makes.
_REAL = 6
# It is at least this many times the linear noise, or a bend could not show in float64.
_REAL_OVER_LINEAR = 64
# Sizes whose squares float64 holds.
_SQUARABLE = 1e150
# A tensor whose σ is this many times its values consists of rounding, as in an exponential tail.
_SATURATED = 8
# A bend or jump up to this many tolerances is allowed for. Beyond that there is no right value.
_BEARABLE_DOUBT = 2

# In place of a tolerance.
UNJUDGED = np.nan
ONLY_FINITE = np.inf


@dataclass(frozen=True)
class Response:
    """How one tensor answers to noise."""

    sigma: Any
    # How far noise of the dtype's real size moves an element that does not answer in proportion; else 0.
    swing: Any


def responses(recordings: Sequence[Recording], form: Dtype, accumulator_u: float) -> dict[Name, Response]:
    """The worse of the ways to compute the same values."""
    arithmetic = Arithmetic(form.tiny / form.u, accumulator_u / form.u)
    real = max(_REAL * form.u, _REAL_OVER_LINEAR * LINEAR)
    each = [_measured(recording, arithmetic, real) for recording in recordings]
    found = {}
    for name, value in recordings[0].values.items():
        sigma, bend, swing = (functools.reduce(np.maximum, ways) for ways in zip(*(m[name] for m in each)))
        # A bend in one way is nothing where another way's rounding is larger.
        found[name] = Response(sigma, np.where(bend <= real / 2 * (sigma + np.abs(value)), 0, swing))
    return found


def _measured(recording: Recording, arithmetic: Arithmetic, real: float) -> dict[Name, tuple[Any, Any, Any]]:
    """σ; then how far noise of the real size moves an element out of proportion, and how far in all."""
    noise = Noise(spreads(recording.tape, recording.order, arithmetic))
    plan = [(run, LINEAR) for run in range(RUNS)] + [(run, sign * real) for run in (0, 1) for sign in (1, -1)]
    runs = [_noisy(recording, noise, run, size) for run, size in plan]
    found = {}
    for name, value in recording.values.items():
        noisy = np.array([run[name] for run in runs], float)
        moved = np.where(noisy == value, 0, noisy - value)
        slopes, large = moved[:RUNS] / LINEAR, moved[RUNS:]
        predicted = np.array([size * slopes[run] for run, size in plan[RUNS:]])
        found[name] = _norm(slopes) / np.sqrt(RUNS), np.abs(large - predicted).max(0), np.abs(large).max(0)
    return found


def _norm(rows: Any) -> Any:
    found = np.sqrt(np.square(rows).sum(0))
    # hypot is slow, and needed only where squares leave float64's range.
    is_safe = (found < _SQUARABLE) & ((found > 1 / _SQUARABLE) | ~rows.any(0))
    return found if is_safe.all() else np.hypot.reduce(rows)


def _noisy(recording: Recording, noise: Noise, run: int, size: float) -> dict[Name, Any]:
    try:
        return recording.replay(disturb=noise.disturber(run, size))
    except (np.linalg.LinAlgError, ValueError):
        # The noise left the domain, as when a matrix stops being positive definite.
        return {name: np.full(value.shape, np.nan) for name, value in recording.values.items()}


def _rms(values: Any) -> float:
    top = np.max(values, initial=0)
    return float(top and top * np.sqrt(np.mean((values / top) ** 2)))


def tolerance(value: Any, response: Response, jump: Any, form: Dtype, beyond_unit_scale: bool) -> Any:
    size, sigma = np.abs(value), response.sigma
    usable = np.isfinite(value) & np.isfinite(sigma)
    smooth = response.swing == 0
    typical = usable & smooth & (size <= form.largest)
    floor = _rms(sigma[typical])
    # A whole tensor in an exponential tail, or one that is zero by construction, has no scale of its own.
    # Kernels round such values at the op's unit scale: sigmoid's slope of 1e-13 may be 0.
    if floor >= _SATURATED * _rms(size[typical]) and (beyond_unit_scale or floor == 0) and typical.any():
        floor = max(floor, 1.0)
    base = SAFETY * (form.u * (size + floor) + form.tiny)
    own = base + np.where(smooth, SAFETY * form.u * sigma, 0)
    doubt = response.swing + jump
    found = np.where(usable & (doubt <= _BEARABLE_DOUBT * own), own + doubt, UNJUDGED)
    largest = np.max(size, initial=1, where=usable & (size <= form.largest))
    return np.where((found > largest) & (found > size), ONLY_FINITE, found)
