"""Where a result depends on which side of a decision the inputs fall.

The tape is recorded again at nearby inputs, which may take other branches, and replayed at the case's own.
What differs then is the jump between the branches alone: none for elu's slope at 0, one for relu's.
"""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

import autograd.numpy as anp
import numpy as np

from opconform.checks import Quantity
from opconform.definition.tape import Step
from opconform.oracle.derivatives import Arrays, Name, Problem, Recording, record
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
# An element with two kinks shows a third value in every other pair.
_PAIRS_FOR_ALL_SIDES = 10
# Two recordings of one branch agree to this share.
_SAME = 1e-9
# Where kinks add up, the sides that were not tried stay within this many times the tensor's widest.
_UNTRIED = 4
_CONTESTS = {anp.max, anp.min, anp.amax, anp.amin}


@dataclass
class Sides:
    """What the elements of one tensor are on the branches that were tried."""

    value: Any
    # The largest distance from `value`.
    jump: Any
    low: Any
    high: Any
    # Whether no element has had a third value, so that each has two sides and both were tried.
    are_all: bool

    def add(self, side: Any) -> None:
        self.jump = np.maximum(self.jump, _gap(side, self.value))
        if np.shape(side) != self.value.shape:
            side = np.nan
        if self.are_all:
            ends = np.isclose(side, self.low, _SAME, 0) | np.isclose(side, self.high, _SAME, 0)
            self.are_all = bool(np.all(ends | (self.low >= self.high) | np.isnan(side)))
        self.low, self.high = np.minimum(self.low, side), np.maximum(self.high, side)

    def allowed(self, is_first: bool) -> tuple[Any, Any]:
        """The ends of what a derivative may be. Zero is a common choice at a kink, so it is included."""
        low, high = (
            np.minimum(np.minimum(self.low, self.value), 0),
            np.maximum(np.maximum(self.high, self.value), 0),
        )
        if self.are_all and is_first:
            return low, high
        reach = high - low
        reach = np.where(
            np.isfinite(reach), _UNTRIED * np.max(reach, initial=0, where=np.isfinite(reach)), np.nan
        )
        return -reach, reach


def sides(problem: Problem, base: Recording, u: float) -> dict[Name, Sides]:
    """Within a few roundings of the inputs."""
    if not base.tape.decisions:
        return {}
    ranks = any(ordering for _, ordering in base.tape.decisions)
    found = _search(problem, base, max(_NEARBY * u, _TOUCHING), ranks)
    for name, one in found.items():
        if ranks and Quantity(name[0]).reads_gy and name[1] in problem.arrays:
            one.jump = np.where(_in_wide_ties(problem.arrays[name[1]], one.jump > 0), np.inf, one.jump)
    has_quotients = 0 < base.forward_decisions <= base.tape.quotients
    forward = [name for name, one in found.items() if name[0] == Quantity.FORWARD and one.jump.any()]
    if forward and not ranks and _decides_on_inputs(base):
        # No rounding can blur an exact tie of inputs, so sign(0), floor(2) and x >= x have one right value.
        exact = _search(problem, base, _TOUCHING, False)
        # Nor can it blur the whole quotient of two inputs, though it could that by a rounded constant.
        are_quotients = has_quotients and len(problem.arrays) > 1
        for name in forward:
            found[name].jump = np.where(are_quotients | (exact[name].jump > 0), 0, found[name].jump)
    return found


def jumps_towards(problem: Problem, base: Recording, inputs: Arrays) -> dict[Name, Any]:
    """Between the case's own branch and the one that these inputs take."""
    other = _other_branch(problem, inputs, base.maxima.stopped)
    return {name: _gap(value, base.values[name]) for name, value in other.items()}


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
    return all(step.function is None or is_exact(step) for step in _before_last_decision(base))


def _before_last_decision(base: Recording) -> list[Step]:
    return base.tape.steps[
        : base.tape.decisions[base.forward_decisions - 1][0] if base.forward_decisions else 0
    ]


def _offsets(base: Recording) -> dict[int, float]:
    """By input, the largest number that is added to it before a decision, and to whose size it is rounded."""
    sources, found = dict[int, int](), dict[int, float]()
    for index, step in enumerate(_before_last_decision(base)):
        if step.function is None:
            sources[index] = index
        elif len(step.links) == 1 and step.links[0][1] in sources:
            ((position, parent),) = step.links
            if is_exact(step):
                sources[index] = sources[parent]
            elif step.function in (anp.add, anp.subtract) and np.ndim(term := step.args[1 - position]) == 0:
                size = float(np.nan_to_num(np.abs(term), posinf=0))
                found[sources[parent]] = max(size, found.get(sources[parent], 0))
    return found


def _search(problem: Problem, base: Recording, distance: float, ranks: bool) -> dict[Name, Sides]:
    rng = np.random.default_rng(0)
    # Where one of many wins, an element may have a side that no move gave it.
    is_binary = not ranks and not any(step.function in _CONTESTS for step in base.tape.steps)
    found = {
        name: Sides(x, np.zeros(x.shape), np.full(x.shape, np.inf), np.full(x.shape, -np.inf), is_binary)
        for name, x in base.values.items()
    }
    first = [one for name, one in found.items() if name[0] in (Quantity.BACKWARD, Quantity.JVP)]
    counts, offsets = [0], _offsets(base)
    for pairs in range(1, _MOST_PAIRS + 1):
        moves = {
            name: distance
            * (np.maximum(np.abs(x), offsets.get(index, 0)) + _SIZE_OF_ZERO)
            * rng.uniform(0.5, 1.5, x.shape)
            * rng.choice([-1, 1], x.shape)
            # The tape's first steps are the inputs.
            for index, (name, x) in enumerate(problem.arrays.items())
        }
        for sign in (1, -1):
            nearby = {
                name: np.where(np.isfinite(x), x + sign * moves[name], x)
                for name, x in problem.arrays.items()
            }
            for name, value in _other_branch(problem, nearby, base.maxima.stopped).items():
                found[name].add(value)
        counts.append(sum(int(np.count_nonzero(one.jump)) for one in found.values()))
        patience = _PATIENCE_FOR_RANKS if ranks else _PATIENCE
        if pairs < _PAIRS_FOR_ALL_SIDES and any(one.are_all and one.jump.any() for one in first):
            continue
        if pairs >= _PATIENCE and (
            counts[-1] == 0 or (pairs > patience and counts[-1] == counts[-1 - patience])
        ):
            break
    return found


def _other_branch(problem: Problem, nearby: Arrays, shifts: Collection[int]) -> dict[Name, Any]:
    try:
        return record(problem, nearby, shifts).replay(problem.arrays)
    except Exception:
        # The move left the definition's domain, or changed an output's shape: that side does not exist.
        return {}


def _gap(value: Any, base: Any) -> Any:
    if np.shape(value) != base.shape:
        return np.inf
    same = (value == base) | (np.isnan(value) & np.isnan(base))
    return np.where(
        same,
        0,
        np.nan_to_num(np.abs(1.0 * value - base), nan=np.inf, posinf=np.inf)
        if base.dtype.kind == "f"
        else np.inf,
    )
