"""A tensor's target from those of its blocks."""

import itertools
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from opconform.dtypes import ACCUMULATOR
from opconform.oracle.derivatives import Name
from opconform.oracle.kinks import Sides
from opconform.oracle.limits import Assessment
from opconform.oracle.pooled import Moments
from opconform.oracle.splits import cut
from opconform.oracle.targets import Target
from opconform.oracle.tensors import Tensor, target_of
from opconform.oracle.tolerance import REAL, Response


class SideBySide:
    """Each block has its own elements, with its own floor."""

    def __init__(self, axis: int, length: int) -> None:
        self.axis, self.length = axis, length
        self.arrays: dict[str, Any] = {}
        self.moments: Moments | None = None
        self.is_negligible = True

    def add(self, found: Assessment, name: Name, rows: slice, weight: float) -> None:
        target = self.last = found.targets[name]
        self.working = found.tensors[name].working
        # float32 halves their memory, and has the range of every dtype but one.
        limits = np.float64 if self.working.u < ACCUMULATOR.u else np.float32
        self._put("value", target.value, rows, target.value.dtype)
        self._put("tolerance", target.tolerance, rows, limits)
        if target.at_kink is not None:
            self._put("at_kink", target.at_kink, rows, bool, False)
        if target.pooled and (moments := found.moments[name]):
            self._put("scale", target.pooled.scale, rows, limits, np.inf)
            self.moments = self.moments + moments if self.moments else moments
        self.is_negligible &= target.is_negligible

    def _put(self, field: str, values: Any, rows: slice, dtype: Any, default: Any = None) -> None:
        if field not in self.arrays:
            shape = (*values.shape[: self.axis], self.length, *values.shape[self.axis + 1 :])
            self.arrays[field] = np.empty(shape, dtype) if default is None else np.full(shape, default, dtype)
        cut(self.arrays[field], self.axis, rows)[...] = values

    def target(self) -> Target:
        return replace(
            self.last,
            value=self.arrays["value"],
            tolerance=self.arrays["tolerance"],
            at_kink=self.arrays.get("at_kink"),
            pooled=self.moments.rules(self.arrays["scale"], self.working) if self.moments else None,
            is_negligible=self.is_negligible,
        )


@dataclass
class Added:
    """All blocks add to every element, as to a weight's gradient or a mean loss."""

    name: Name
    # How many rows are summed.
    length: int
    last: Tensor | None = None
    value: Any = 0.0
    # Sums over the blocks of the squares of: their values, σ and swing.
    squares: Any = 0.0
    variance: Any = 0.0
    swing: Any = 0.0
    runs: Any = ()
    # How far the blocks' kinks reach.
    sides: Any = None

    def add(self, found: Assessment, name: Name, rows: slice, weight: float) -> None:
        if not weight:
            # A mean over no rows is NaN, and has no share.
            return
        tensor = self.last = found.tensors[name]
        response, value = tensor.response, weight * tensor.value
        self.value, self.squares = self.value + value, self.squares + value**2
        self.variance = self.variance + (weight * response.sigma) ** 2
        self.swing = self.swing + (weight * response.swing) ** 2
        # A block in which nothing cancels has only one way.
        ways = max(len(self.runs), len(response.runs))
        pairs = zip(itertools.cycle(self.runs or [0.0]), itertools.cycle(response.runs))
        self.runs = [total + weight * moved for total, moved in itertools.islice(pairs, ways)]
        if (sides := tensor.sides) and sides.jump.any():
            reach = weight * np.array([sides.jump, sides.low - tensor.value, sides.high - tensor.value])
            self.sides = reach if self.sides is None else self.sides + reach

    def target(self) -> Target:
        assert self.last
        value, u = np.asarray(self.value), self.last.working.u
        # The sum over the blocks is one more step, as in rounding.py: its result and its partial sums round.
        partial_sums = (self.last.sums_in.u / u) ** 2 * self.length * (self.squares / 2 + value**2 / 3)
        # The runs hold the errors that blocks share, and the blocks' own σ have far more samples.
        shared = np.max([np.mean(moved**2, 0) for moved in self.runs], 0)
        sigma = np.asarray(np.sqrt(np.maximum(self.variance + value**2, shared) + partial_sums))
        swing = np.sqrt(self.swing)
        swing = np.where(swing <= REAL * u / 2 * (sigma + np.abs(value)), 0, swing)
        sides = None
        if self.sides is not None:
            sides = Sides(value, self.sides[0], value + self.sides[1], value + self.sides[2], False)
        tensor = replace(self.last, value=value, response=Response(sigma, swing, self.runs), sides=sides)
        return target_of(tensor, self.name)[0]
