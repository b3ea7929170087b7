"""Tolerances, from the spread of the whole computation under rounding noise.

tolerance = 10 (u (σ + |expected| + floor) + tiny), with floor = rms(σ) over the tensor
"""

import functools
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from opconform.dtypes import Dtype
from opconform.oracle.chunks import median
from opconform.oracle.derivatives import Name, Recording
from opconform.oracle.noise import Noise, as_rounded, independent
from opconform.oracle.parallel import in_order
from opconform.oracle.rounding import Arithmetic, shared_errors, spreads

# In standard deviations. It covers the tail of a million elements, and σ's own error from few runs.
SAFETY = 10
# Small enough for the response to be linear, and 2¹⁷ times float64's own rounding.
LINEAR = 2.0**-36
# In units of u: noise this large stands for real rounding, at the far end of what a kernel makes.
REAL = 6
# It is at least this many times the linear noise, or a bend could not show in float64.
_REAL_OVER_LINEAR = 64
# A bend of this share of σ may be float64's own rounding of the slopes.
_TRACE = 2.0**-10
# No run crosses a jump by this many times the runs' RMS.
_FURTHER = 8
# Sizes whose squares float64 holds.
_SQUARABLE = 1e150
# A tensor whose σ is this many times its values consists of rounding, as in an exponential tail.
_SATURATED = 8
# In a narrow dtype, larger normal numbers are no tail: a softmax over 100,000 columns has them.
_TAIL = 2.0**-20
# A bend or jump up to this many tolerances is allowed for. Beyond that there is no right value.
_BEARABLE_DOUBT = 2

# In place of a tolerance.
UNJUDGED = np.nan
ONLY_FINITE = np.inf


@dataclass(frozen=True)
class Effort:
    """How many replays to spend on σ."""

    runs: int
    # The runs that are repeated at the real size of rounding, each with a sign.
    bends: Sequence[tuple[int, int]]


# They give σ to about a quarter.
_WIDE = Effort(8, [(run, sign) for run in (0, 1) for sign in (1, -1)])
# The rules over a whole tensor have less room for a σ that came out too small. Many elements are near a
# bend, and any one run leaves some of them almost in place.
_NARROW = Effort(16, [(run, (-1) ** run) for run in range(6)])
# In a large tensor the floor makes up for an element's σ that came out too small.
BRIEF = Effort(4, [(0, 1), (1, -1)])
# It does not where σ stands out from the floor and the value. What is over twice those counts three times.
_OUTSTANDING = 2
# If a larger share of the elements is near a bend, its two runs will have missed some.
_FEW_BENDS = 1e-3


@dataclass(frozen=True)
class Response:
    """How one tensor answers to noise."""

    sigma: Any
    # How far noise of the dtype's real size moves an element that does not answer in proportion; else 0.
    swing: Any
    # For each way to compute it, how each noise run moved it, in units of u.
    runs: Sequence[Any]
    # What σ may lack for coming from few runs.
    unsure: Any = 0.0

    @property
    def has_few_bends(self) -> bool:
        return bool(np.count_nonzero(self.swing) <= _FEW_BENDS * self.swing.size)


def responses(
    plain: Recording,
    stopped: Recording | None,
    dtype: Dtype,
    sums_in: Dtype,
    effort: Effort | None = None,
    block: int = 0,
    threads: int = 1,
    exact: Collection[int] = (),
) -> dict[Name, Response]:
    """The worse of the ways to compute the same values. The steps in `exact` get no noise."""
    arithmetic = Arithmetic(dtype.tiny / dtype.u, min(sums_in.u / dtype.u, 1))
    real = max(REAL * dtype.u, _REAL_OVER_LINEAR * LINEAR)
    effort = effort or (_NARROW if dtype.is_narrow else _WIDE)
    # Both ways pass the same bends, so a brief effort looks for them in one.
    first = replace(effort, bends=()) if effort is BRIEF and stopped else effort
    each = [
        _measured(way, _noise_of(way, dtype, arithmetic, block, exact), own, real, threads)
        for way, own in ((plain, first), (stopped, effort))
        if way
    ]
    found = {}
    for name, value in plain.values.items():
        # Both ways have one forward pass, and only derivatives have the second.
        one = each[:1] if first.bends else each[1:]
        runs, *rest = zip(*(measured[name] for measured in (one if name[0] == "forward" else each)))
        sigma, bend, swing = (functools.reduce(np.maximum, ways) for ways in rest)
        # A bend in one way is nothing where another way's rounding is larger.
        others = np.abs(value) + (_floor(sigma) if effort is BRIEF else 0)
        unsure = _OUTSTANDING * np.fmax(sigma - _OUTSTANDING * others, 0) if effort is BRIEF else 0.0
        is_straight = bend <= real / 2 * (sigma + others)
        if dtype.u < LINEAR:
            # A jump, as between the bases of equal eigenvalues, inflates σ enough to hide behind it.
            # Larger noise then moves the element hardly further, and most of that move is bend.
            is_bent = bend > swing / 2 + real * (others + _TRACE * sigma)
            is_straight &= ~is_bent | (swing > _FURTHER * LINEAR * sigma)
        found[name] = Response(np.asarray(sigma), np.where(is_straight, 0, swing), runs, unsure)
    return found


def _noise_of(
    recording: Recording, dtype: Dtype, arithmetic: Arithmetic, block: int, exact: Collection[int]
) -> Noise:
    tape = recording.tape
    sizes = spreads(tape, recording.order, arithmetic, recording.maxima.largest_shift)
    sizes = {step: size for step, size in sizes.items() if step not in exact}
    if dtype.is_narrow:
        return as_rounded(tape, sizes, shared_errors(tape, sizes, dtype), dtype.u)
    return independent(tape, sizes, block)


def _measured(
    recording: Recording, noise: Noise, effort: Effort, real: float, threads: int
) -> dict[Name, Any]:
    """The runs and σ; then how far noise of the real size moves an element out of proportion, and in all."""
    values = recording.values
    is_finite = {name: np.isfinite(value).all() for name, value in values.items()}

    sizes = [*((run, LINEAR) for run in range(effort.runs)), *((run, s * real) for run, s in effort.bends)]
    replays = in_order(lambda pair: _noisy(recording, noise, *pair), sizes, threads)

    def moved() -> Iterator[tuple[Name, Any]]:
        for name, noisy in next(replays).items():
            gap = np.subtract(noisy, values[name], dtype=float)
            yield name, gap if is_finite[name] else np.where(noisy == values[name], 0, gap)

    slopes = {name: np.empty((effort.runs, *value.shape)) for name, value in values.items()}
    for run in range(effort.runs):
        for name, gap in moved():
            np.multiply(gap, 1 / LINEAR, out=slopes[name][run, ...])
    bend, swing = dict.fromkeys(values, np.zeros(())), dict.fromkeys(values, np.zeros(()))
    for run, sign in effort.bends:
        for name, gap in moved():
            bend[name] = np.maximum(bend[name], np.abs(gap - sign * real * slopes[name][run]))
            swing[name] = np.maximum(swing[name], np.abs(gap))
    return {n: (slopes[n], _norm(slopes[n]) / np.sqrt(effort.runs), bend[n], swing[n]) for n in values}


def _norm(rows: Any) -> Any:
    found = np.sqrt(np.einsum("i...,i...->...", rows, rows))
    # hypot is slow, and needed only where squares leave float64's range.
    if np.max(found, initial=0) < _SQUARABLE and np.min(found, initial=1) > 1 / _SQUARABLE:
        return found
    is_safe = (found < _SQUARABLE) & ((found > 1 / _SQUARABLE) | ~rows.any(0))
    return found if is_safe.all() else np.hypot.reduce(rows)


def _noisy(recording: Recording, noise: Noise, run: int, size: float) -> dict[Name, Any]:
    try:
        return recording.replay(disturb=noise(run, size))
    except (np.linalg.LinAlgError, ValueError):
        # The noise left the domain, as when a matrix stops being positive definite.
        return {name: np.full(value.shape, np.nan) for name, value in recording.values.items()}


def _rms(values: Any) -> float:
    top = np.max(values, initial=0)
    shares = values / (top or 1)
    return float(top and top * np.sqrt(np.vdot(shares, shares) / shares.size))


def _floor(sigma: Any) -> float:
    return _rms(sigma if np.isfinite(sigma).all() else sigma[np.isfinite(sigma)])


def tolerance(
    value: Any, response: Response, jump: Any, dtype: Dtype, beyond_unit_scale: bool
) -> tuple[Any, bool]:
    """Of each element, and whether the tensor is saturated."""
    size, sigma = np.asarray(np.abs(value)), response.sigma
    usable = np.isfinite(value) & np.isfinite(sigma)
    smooth = response.swing == 0
    typical = usable & smooth & (size <= dtype.largest)
    floor = common = _rms(sigma[typical])
    if dtype.is_narrow and floor:
        # Its ill-conditioned elements are many, and would raise the floor above their own bends.
        common = min(floor, median(sigma[typical & (sigma > 0)]))
    # A whole tensor in an exponential tail, or one that is zero by construction, has no scale of its own.
    # Kernels round such values at the op's unit scale: sigmoid's slope of 1e-13 may be 0.
    in_tail = size <= max(_TAIL, dtype.smallest_normal)
    is_tail = (
        floor >= _SATURATED * _rms(size[typical]) and (beyond_unit_scale or floor == 0) and typical.any()
    )
    if is_tail and (not dtype.is_narrow or in_tail[typical].all()):
        floor = common = max(floor, 1.0)
    base = SAFETY * (dtype.u * (size + floor) + dtype.tiny)
    own = base + np.where(smooth, SAFETY * dtype.u * (sigma + response.unsure), 0)
    doubt = response.swing + jump
    bearable = _BEARABLE_DOUBT * (own - SAFETY * dtype.u * (floor - common))
    found = np.where(usable & (doubt <= bearable), own + doubt, UNJUDGED)
    largest = np.max(size, initial=1, where=usable & (size <= dtype.largest))
    return np.where((found > largest) & (found > size), ONLY_FINITE, found), bool(is_tail and in_tail.all())


def is_negligible(value: Any, response: Response, dtype: Dtype) -> bool:
    """Whether it underflows, or is less than one rounding of its own terms and of the unit scale."""
    terms = min(1.0, _floor(response.sigma))
    return bool(np.all(np.abs(value) <= dtype.u * terms + SAFETY * dtype.tiny))
