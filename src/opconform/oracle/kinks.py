"""Where a result depends on which side of a decision the inputs fall.

The tape is recorded again at nearby inputs, which may take other branches, and replayed at the case's own.
What differs then is the jump between the branches alone: none for elu's slope at 0, one for relu's.
"""

from collections.abc import Collection
from typing import Any

import numpy as np

from opconform.oracle.derivatives import Name, Problem, Recording, record
from opconform.oracle.rounding import is_exact

# In units of u. A few roundings come before a kernel's decision, so it may take the other side within this.
_NEARBY = 8
# Random moves give each of fewer equal values its turn as the largest.
_WIDE = 4
# A relative move that crosses an exact tie and nothing else, and that float64's rounding does not swallow.
_TOUCHING = 2.0**-44
# A relative move would leave an input of zero in place.
_SIZE_OF_ZERO = 1e-20
# Each pair of opposite moves leaves the middle one of three ties in place a third of the time.
_MOST_PAIRS = 12
# Pairs that find nothing new before the search ends. A ranking has more sides than a comparison.
_PATIENCE, _PATIENCE_FOR_RANKS = 2, 8


def jumps(problem: Problem, base: Recording, u: float) -> dict[Name, Any]:
    """The largest jump of each element, within a few roundings of the inputs."""
    if not base.tape.decisions:
        return {}
    ranks = any(ordering for _, ordering in base.tape.decisions)
    found = _search(problem, base, max(_NEARBY * u, _TOUCHING), ranks, base.maxima.stopped)
    for name, jump in found.items():
        if ranks and name[0] in ("backward", "double_backward") and name[1] in problem.arrays:
            found[name] = np.where(_in_wide_ties(problem.arrays[name[1]], jump > 0), np.inf, jump)
    forward = [name for name, jump in found.items() if name[0] == "forward" and jump.any()]
    if forward and not ranks and _decides_on_inputs(base):
        # No rounding can blur an exact tie of inputs, so sign(0), floor(2) and x >= x have one right value.
        exact = _search(problem, base, _TOUCHING, False, base.maxima.stopped)
        found |= {name: np.where(exact[name] > 0, 0, found[name]) for name in forward}
    return found


def _in_wide_ties(x: Any, jumping: Any) -> Any:
    """Random moves do not give each of many equal values its turn, so one that jumps speaks for its line."""
    values, counts = np.unique(x, return_counts=True)
    found = np.zeros(x.shape, bool)
    for value in np.intersect1d(values[counts >= _WIDE], x[jumping]):
        same = x == value
        for axis in range(x.ndim):
            is_wide = same.sum(axis, keepdims=True) >= _WIDE
            found |= same & is_wide & (same & jumping).any(axis, keepdims=True)
    return found


def _decides_on_inputs(base: Recording) -> bool:
    before = base.tape.decisions[base.forward_decisions - 1][0] if base.forward_decisions else 0
    return all(step.function is None or is_exact(step) for step in base.tape.steps[:before])


def _search(
    problem: Problem, base: Recording, distance: float, ranks: bool, shifts: Collection[int]
) -> dict[Name, Any]:
    rng = np.random.default_rng(0)
    found = {name: np.zeros(value.shape) for name, value in base.values.items()}
    counts = [0]
    for pairs in range(1, _MOST_PAIRS + 1):
        moves = {
            name: distance
            * (np.abs(x) + _SIZE_OF_ZERO)
            * rng.uniform(0.5, 1.5, x.shape)
            * rng.choice([-1, 1], x.shape)
            for name, x in problem.arrays.items()
        }
        for sign in (1, -1):
            nearby = {
                name: np.where(np.isfinite(x), x + sign * moves[name], x)
                for name, x in problem.arrays.items()
            }
            for name, value in _other_branch(problem, nearby, shifts).items():
                found[name] = np.maximum(found[name], _gap(value, base.values[name]))
        counts.append(sum(int(np.count_nonzero(jump)) for jump in found.values()))
        patience = _PATIENCE_FOR_RANKS if ranks else _PATIENCE
        if pairs >= _PATIENCE and (
            counts[-1] == 0 or (pairs > patience and counts[-1] == counts[-1 - patience])
        ):
            break
    return found


def _other_branch(problem: Problem, nearby: dict[str, Any], shifts: Collection[int]) -> dict[Name, Any]:
    try:
        return record(problem, nearby, shifts).replay(problem.arrays)
    except Exception:
        # The move left the definition's domain, or changed an output's shape: that side does not exist.
        return {}


def _gap(value: Any, base: Any) -> Any:
    if np.shape(value) != base.shape:
        return np.inf
    same = (value == base) | (np.isnan(value) & np.isnan(base))
    return np.where(same, 0, np.nan_to_num(np.abs(1.0 * value - base), nan=np.inf, posinf=np.inf))
