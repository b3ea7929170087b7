"""A backend's tensors against the oracle's."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from opconform.checks import Rule, Symptom
from opconform.dtypes import DTYPES
from opconform.oracle.targets import Target
from opconform.report.text import percent
from opconform.results import Detail, Element, Number
from opconform.worker.messages import Result

_MAX_RATIO = 1e300
_WORST = 5
_HEAT = 24, 48


@dataclass(frozen=True, eq=False)
class Graded:
    """One tensor. `ratios` is NaN where an element is not judged, and inf where its class is wrong."""

    name: str
    target: Target
    actual: Any
    ratios: Any

    @property
    def wrong(self) -> Any:
        return self.ratios > 1

    @property
    def judged(self) -> int:
        """An element at a kink is only bounded."""
        has_ratio, at_kink = self.ratios == self.ratios, self.target.at_kink
        return int(np.count_nonzero(has_ratio if at_kink is None else has_ratio & ~at_kink))

    @cached_property
    def error(self) -> Any:
        with np.errstate(invalid="ignore"):
            return self.actual.astype(np.float64) - self.target.value

    @property
    def whole_ratio(self) -> float:
        """By the rules over the whole tensor."""
        if not (rules := self.target.pooled):
            return 0.0
        gain = rules.gain(self.target.value, self.error)
        return max(abs(gain) / rules.max_gain, rules.scatter(self.error) / rules.max_scatter)


@dataclass(frozen=True)
class Comparison:
    elements: int
    judged: int = 0
    ratio: float | None = None
    symptom: Symptom | None = None
    message: str = ""
    # The tensor that is most wrong.
    worst: Graded | None = None
    rule: Rule | None = None
    # Of the least sharp tensor.
    resolution: float | None = None
    # The names of the tensors that are wrong, the worst first.
    wrong: Sequence[str] = ()


def compare(
    targets: Mapping[str, Target], results: Sequence[Result | None], missing_is_zero: bool
) -> Comparison:
    elements = sum(target.value.size for target in targets.values())
    if len(results) != len(targets):
        return Comparison(
            elements, symptom=Symptom.SHAPE, message=f"{len(results)} results, expected {len(targets)}"
        )
    graded = []
    for (name, target), result in zip(targets.items(), results):
        if result is None and not missing_is_zero:
            return Comparison(elements, symptom=Symptom.SHAPE, message=f"{name} is None", wrong=[name])
        actual, dtype = (
            (result.values, result.dtype) if result else (np.zeros(target.value.shape), target.dtype)
        )
        if actual.shape != target.value.shape:
            message = f"{name} has shape {list(actual.shape)}, expected {list(target.value.shape)}"
            return Comparison(elements, symptom=Symptom.SHAPE, message=message, wrong=[name])
        # Frameworks choose their own width for indices.
        if dtype != target.dtype and not (target.dtype == "int64" and "int" in dtype):
            message = f"{name} has dtype {dtype}, expected {target.dtype}"
            return Comparison(elements, symptom=Symptom.DTYPE, message=message, wrong=[name])
        graded.append(Graded(name, target, actual, ratios(target, actual)))
    judged = sum(g.judged for g in graded)
    sharpness = max((t.resolution for t in targets.values() if t.resolution is not None), default=None)
    found = Comparison(elements, judged, resolution=sharpness)
    peaks = [float(np.fmax.reduce(g.ratios, None, initial=0)) for g in graded]
    if max(peaks, default=0) > 1:
        index = int(np.argmax(peaks))
        finite = max(np.max(g.ratios, initial=0, where=np.isfinite(g.ratios)) for g in graded)
        symptom = Symptom.NON_FINITE if peaks[index] == math.inf else Symptom.VALUE
        found = replace(found, ratio=_short(finite) if finite > 1 else None, symptom=symptom)
        rule, message = _wrong_elements(graded[index])
    else:
        wholes = [g.whole_ratio for g in graded]
        if max(wholes, default=0) <= 1:
            return replace(found, ratio=_short(max(*peaks, *wholes)) if judged else None)
        index = int(np.argmax(wholes))
        found = replace(found, ratio=_short(wholes[index]), symptom=Symptom.VALUE)
        rule, message = _wrong_whole(graded[index])
    others = [g.name for g in graded if g is not graded[index] and (g.wrong.any() or g.whole_ratio > 1)]
    found = replace(found, wrong=[graded[index].name, *others])
    absent = " (the backend gave none, which counts as zero)" * (results[index] is None)
    return replace(found, rule=rule, message=f"{graded[index].name}: {message}{absent}", worst=graded[index])


def _wrong_elements(graded: Graded) -> tuple[Rule, str]:
    count, at_kink = (
        f"{np.count_nonzero(graded.wrong)} of {graded.ratios.size} elements",
        graded.target.at_kink,
    )
    if at_kink is not None and at_kink[graded.wrong].all():
        return Rule.KINK, f"{count} are at a kink, and beyond what its sides allow"
    return Rule.ELEMENT, f"{count} are wrong"


def _wrong_whole(graded: Graded) -> tuple[Rule, str]:
    value, rules = graded.target.value, graded.target.pooled
    assert rules
    gain = rules.gain(value, graded.error)
    with np.errstate(invalid="ignore"):
        is_scaled = (
            abs(gain) > rules.max_gain and rules.scatter(graded.error - gain * value) <= rules.max_scatter
        )
    if is_scaled or rules.scatter(graded.error) <= rules.max_scatter:
        subject = "all values are" if value.size > 1 else "the value is"
        size = f"{percent(abs(gain))} too {'large' if gain > 0 else 'small'}"
        return Rule.GAIN, f"{subject} {size}, where rounding explains {percent(rules.max_gain)}"
    return Rule.SCATTER, "the errors of all values together are larger than rounding explains"


def _short(ratio: float) -> float:
    """Three digits, on the same side of 1."""
    return max(float(f"{ratio:.3g}"), 1.01) if ratio > 1 else float(f"{ratio:.3g}")


def ratios(target: Target, actual: Any) -> Any:
    expected, tolerance = target.value, target.tolerance
    if expected.dtype.kind != "f":
        # Equality is decided on the integers, since float64 does not tell all of them apart.
        distance = 1 + np.maximum(np.abs(1.0 * actual - expected), 1)
        return np.where(np.isnan(tolerance), np.nan, np.where(actual == expected, 0, distance))
    with np.errstate(all="ignore"):
        actual = actual.astype(np.float64)
        found = np.asarray(np.abs(actual - expected) / tolerance)
        if found.size and found.max() < _MAX_RATIO and tolerance.max() < math.inf:
            return found
        largest = DTYPES[target.dtype].largest
        error = np.abs(
            actual - np.where(np.abs(actual) == largest, np.clip(expected, -largest, largest), expected)
        )
        found = np.where(error == 0, 0, np.minimum(error / tolerance, _MAX_RATIO))
        found = np.where(np.isinf(tolerance), np.nan, found)
        # A value at or past the dtype's end may overflow, and two overflows may meet as NaN.
        overflows = np.abs(expected) + np.minimum(tolerance, np.abs(expected)) > largest / target.headroom
        allowed = np.where(actual == np.copysign(np.inf, expected), 0, np.nan)
        # A derivative is a sum of terms, and past the end it takes the sign of whichever overflows first.
        has_sign = (target.headroom == 1) | (np.abs(expected) <= largest)
        allowed = np.where(has_sign & (actual == -np.copysign(np.inf, expected)), math.inf, allowed)
        found = np.where(np.isfinite(actual), found, np.where(overflows, allowed, math.inf))
        same = (actual == expected) | (np.isnan(actual) & np.isnan(expected))
        found = np.where(np.isfinite(expected), found, np.where(same, 0, math.inf))
        return np.where(np.isnan(tolerance), np.nan, found)


def detail(graded: Graded) -> Detail:
    order = np.argsort(-np.nan_to_num(graded.ratios, nan=0, posinf=np.inf), axis=None, kind="stable")
    wrong = int(np.count_nonzero(graded.wrong))
    worst = []
    for flat in order[: min(wrong, _WORST)]:
        index = np.unravel_index(flat, graded.ratios.shape)
        values = (
            _number(array[index]) for array in (graded.target.value, graded.actual, graded.target.tolerance)
        )
        worst.append(Element(list(map(int, index)), *values))
    return Detail(graded.name, list(graded.ratios.shape), wrong, worst, _heat(graded.ratios))


def _number(value: Any) -> Number:
    is_exact = np.isfinite(value) and (value.dtype.kind == "f" or abs(value.item()) <= 2**53)
    return float(value) if is_exact else str(value.item())


def _heat(ratios: Any) -> list[str]:
    grid = ratios.reshape(-1, ratios.shape[-1] if ratios.ndim else 1)
    for axis, cells in enumerate(_HEAT):
        grid = np.fmax.reduceat(grid, range(0, grid.shape[axis], -(-grid.shape[axis] // cells)), axis)
    levels = np.clip(np.ceil(np.log10(np.fmax(grid, 1))), 0, 9).astype(int)
    marks = np.where(np.isnan(grid), ".", np.where(np.isinf(grid), "!", levels.astype(str)))
    return ["".join(row) for row in marks]
