"""Where a forward value that is inf or NaN is the one right answer, and where it is an accident."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from opconform.oracle.derivatives import Arrays, Name, Problem
from opconform.oracle.tolerance import UNJUDGED

# In place of inf or NaN, to see what depends on them: exp(x)² stays finite, and one saturates nothing.
_STAND_INS = (290.0, -300.0, 0.3)
# A weight of zero that is only rounded, as in an FFT, moves a result by less. That is no dependence.
_NO_DEPENDENCE = 1e-10
# Above every finite input, and small enough for float64 to count on from.
_BEYOND_INPUTS = 1e12


def outside_domain(values: Mapping[Name, Any], bounds: Mapping[Name, Any]) -> dict[Name, Any]:
    """The inputs are moderate, so the reference did not overflow: it met a pole, or left its domain."""
    return {name: np.where(np.isfinite(value), bounds[name], 0) for name, value in values.items()}


def with_non_finite_inputs(
    problem: Problem, values: Mapping[Name, Any], bounds: Mapping[Name, Any], has_domain: bool
) -> dict[Name, Any]:
    """An inf or NaN is right only where it comes from an input's, and not from inf - inf or 0 × NaN."""

    def standing_in(choose: Any) -> tuple[Any, ...]:
        return problem.function(
            {n: np.where(np.isfinite(x), x, choose(x)) for n, x in problem.arrays.items()}
        )

    trials = [standing_in(lambda x, value=value: value) for value in _STAND_INS]
    far_out = standing_in(lambda x: np.copysign(_STAND_INS[0], x)) if has_domain else None
    has_nan = any(np.isnan(x).any() for x in problem.arrays.values())
    found = {}
    for index, (name, value) in enumerate(values.items()):
        results = [np.asarray(trial[index]) for trial in trials]
        if any(result.shape != value.shape for result in results):
            found[name] = np.full(value.shape, UNJUDGED)
            continue
        depends = ~np.all([np.isclose(r, results[0], _NO_DEPENDENCE, _NO_DEPENDENCE) for r in results], 0)
        if has_nan:
            found[name] = np.where(depends, np.where(np.isnan(value), 0, UNJUDGED), bounds[name])
        else:
            # As in sqrt(-inf), which lies outside the domain as every large negative number does.
            is_outside = far_out is not None and np.isnan(value) & np.isnan(far_out[index])
            found[name] = np.where(depends & np.isinf(value) | is_outside, 0, bounds[name])
        if value.dtype.kind != "f":
            orders = [np.asarray(problem.function(_ranked(problem.arrays, turn))[index]) for turn in range(3)]
            if all(order.shape == value.shape for order in orders):
                found[name] = np.where((np.array(orders) == orders[0]).all(0), found[name], UNJUDGED)
    return found


def _ranked(arrays: Arrays, turn: int) -> dict[str, Any]:
    """Equal infinities, or NaNs, made distinct in one of three orders: an index may point at any of them."""
    found = {}
    for name, x in arrays.items():
        odd = ~np.isfinite(x)
        ranks = np.arange(np.count_nonzero(odd))
        ranks = (ranks, ranks[::-1], (ranks + len(ranks) // 2) % max(len(ranks), 1))[turn]
        found[name] = np.array(x)
        found[name][odd] = np.where(np.isnan(x[odd]), 2, np.sign(x[odd])) * (_BEYOND_INPUTS + ranks)
    return found
