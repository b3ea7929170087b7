"""A backend's tensors against the oracle's."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from opconform.checks import Rule, Symptom
from opconform.dtypes import DTYPES, is_complex, parts_of
from opconform.oracle.chunks import chunks, parts
from opconform.oracle.targets import Target
from opconform.report.text import percent
from opconform.results import Defect, Detail, Element, Number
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
            return np.subtract(self.actual, self.target.value, dtype=np.float64)

    @cached_property
    def peak(self) -> float:
        return float(np.fmax.reduce(self.ratios, None, initial=0))

    @cached_property
    def whole_ratio(self) -> float:
        """By the rules over the whole tensor."""
        if not (rules := self.target.pooled):
            return 0.0
        if math.isfinite(ratio := rules.ratio(self.target.value, self.actual)):
            return ratio
        # An overflow that is allowed must not spoil the sums.
        is_allowed = ~(np.isfinite(self.actual) | self.wrong)
        return rules.ratio(self.target.value, np.where(is_allowed, self.target.value, self.actual))

    def without(self, elements: Any) -> "Graded":
        """As if these elements were right."""
        actual = np.where(elements, self.target.value, self.actual)
        return replace(self, actual=actual, ratios=np.where(elements & (self.ratios > 0), 0, self.ratios))

    @cached_property
    def defects(self) -> list[Defect]:
        """What is not finite, and what is wrong with the rest."""
        if self.peak <= 1 and self.whole_ratio <= 1:
            return []
        judged, lost = int(np.count_nonzero(self.ratios == self.ratios)), self.ratios == math.inf
        if lost.any():
            defect = Defect(Symptom.NON_FINITE, self.name, int(np.count_nonzero(lost)), judged)
            return [defect, *self.without(lost)._finite_defects(judged, ~lost)]
        return self._finite_defects(judged, ~lost)

    def _finite_defects(self, judged: int, usable: Any) -> list[Defect]:
        if self.peak > 1:
            wrong, ratio = self.wrong, self.peak
            # Where the right values are all zero, the tolerance gives the size.
            usable = usable & np.isfinite(self.ratios) & np.isfinite(self.error)
            size = max(_largest(self.target.value, usable), _largest(self.target.tolerance, wrong))
        elif self.whole_ratio > 1 and self.target.pooled:
            wrong, ratio = usable & np.isfinite(self.target.pooled.scale), self.whole_ratio
            size, judged = _largest(self.target.value, wrong), int(np.count_nonzero(wrong))
        else:
            return []
        count = int(np.count_nonzero(wrong))
        error = min(_largest(self.error, wrong) / size, _MAX_RATIO) if size else _MAX_RATIO
        return [Defect(Symptom.VALUE, self.name, count, judged, _short(ratio), float(f"{error:.3g}"))]


def _largest(values: Any, among: Any) -> float:
    return float(np.max(np.abs(1.0 * values), initial=0, where=among & np.isfinite(values)))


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
    # The tensors whose values could be compared, and all that is wrong with any tensor.
    graded: Sequence[Graded] = ()
    defects: Sequence[Defect] = ()

    @property
    def wrong(self) -> list[str]:
        """The names of the tensors that are wrong, the worst first."""
        names = [self.worst.name if self.worst else "", *(defect.tensor for defect in self.defects)]
        return list(dict.fromkeys(filter(None, names)))


def compare(
    targets: Mapping[str, Target],
    results: Sequence[Result | None],
    missing_is_zero: bool,
    in_words: Callable[[str], str] = str,
) -> Comparison:
    """`in_words` gives what messages call a tensor."""
    elements = sum(target.value.size for target in targets.values())
    if len(results) != len(targets):
        message = f"{len(results)} results, expected {len(targets)}"
        return Comparison(elements, symptom=Symptom.SHAPE, message=message, defects=[Defect(Symptom.SHAPE)])
    graded: list[Graded] = []
    misfits: list[tuple[Defect, str]] = []
    for (name, target), given in zip(targets.items(), results):
        result = given or (Result(np.zeros(target.shape), target.dtype) if missing_is_zero else None)
        misfits += [(defect, f"{in_words(name)} {how}") for defect, how in _misfits(name, target, result)]
        # Axes of length 1 do not change which element is which.
        if result and result.values.squeeze().shape == tuple(n for n in target.shape if n != 1):
            values = parts_of(result.values) if is_complex(target.dtype) else result.values.real
            held, actual = _in_dtype(target, result.dtype), values.reshape(target.value.shape)
            graded.append(Graded(name, held, actual, ratios(held, actual)))
    found = _of_values(graded, elements, in_words)
    if found.worst and dict(zip(targets, results))[found.worst.name] is None:
        found = replace(found, message=f"{found.message} (the backend gave none, which counts as zero)")
    if not misfits:
        return found
    (first, message), defects = misfits[0], [*(defect for defect, _ in misfits), *found.defects]
    message = "; ".join(filter(None, [message, found.message]))
    ratio = found.ratio if found.symptom else None
    return replace(
        found, ratio=ratio, symptom=first.symptom, message=message, worst=None, rule=None, defects=defects
    )


def _misfits(name: str, target: Target, result: Result | None) -> Iterator[tuple[Defect, str]]:
    if result is None:
        yield Defect(Symptom.SHAPE, name), "is None"
        return
    if (shape := result.values.shape) != target.shape:
        message = f"has shape {list(shape)}, expected {list(target.shape)}"
        yield Defect(Symptom.SHAPE, name), message
    # Frameworks choose their own width for indices.
    if result.dtype not in (target.dtype, *target.other_dtypes) and not (
        target.dtype == "int64" and "int" in result.dtype
    ):
        yield Defect(Symptom.DTYPE, name), f"has dtype {result.dtype}, expected {target.dtype}"


def _in_dtype(target: Target, dtype: str) -> Target:
    """A result in a coarser dtype is held to that one's rounding, which is part of the one fault."""
    own, asked = DTYPES.get(dtype), DTYPES.get(target.dtype)
    if not own or not asked or own is asked or bool(own.part) != bool(asked.part):
        return target
    tolerance = target.tolerance * max(own.u / asked.u, 1) + own.tiny
    shorter = min(asked, own, key=lambda each: each.largest)
    return replace(target, tolerance=tolerance, dtype=shorter.name, pooled=None)


def _of_values(graded: Sequence[Graded], elements: int, in_words: Callable[[str], str]) -> Comparison:
    judged = sum(g.judged for g in graded)
    sharpness = max((g.target.resolution for g in graded if g.target.resolution is not None), default=None)
    defects = [defect for g in graded for defect in g.defects]
    found = Comparison(elements, judged, resolution=sharpness, graded=graded, defects=defects)
    if not defects:
        return replace(
            found, ratio=_short(max(max(g.peak, g.whole_ratio) for g in graded)) if judged else None
        )
    worst = max(graded, key=lambda g: g.peak)
    if worst.peak > 1:
        rule, message = _wrong_elements(worst)
    else:
        worst = max(graded, key=lambda g: g.whole_ratio)
        rule, message = _wrong_whole(worst)
    ratio = max((defect.ratio for defect in defects if defect.ratio), default=None)
    symptom = worst.defects[0].symptom
    message = f"{in_words(worst.name)}: {message}"
    return replace(found, ratio=ratio, symptom=symptom, rule=rule, message=message, worst=worst)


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
    found = np.empty(target.value.shape)
    for into, *pieces in chunks(found, target.value, target.tolerance, actual):
        into[:] = _ratios(target, *pieces)
    if target.span:
        low, high = target.span
        outside = np.maximum(np.maximum(low - actual, actual - high), 0)
        found = np.where(np.isnan(found), np.where(outside > 0, 1 + outside, outside), found)
    return found


def _ratios(target: Target, expected: Any, tolerance: Any, actual: Any) -> Any:
    if expected.dtype.kind != "f":
        # Equality is decided on the integers, since float64 does not tell all of them apart.
        distance = 1 + np.fmax(np.abs(1.0 * actual - expected), 1)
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
        overflows = np.abs(expected) + np.minimum(tolerance, np.abs(expected)) > np.divide(
            largest, target.headroom
        )
        allowed = np.where(actual == np.copysign(np.inf, expected), 0, np.nan)
        # A derivative is a sum of terms, and past the end it takes the sign of whichever overflows first.
        has_sign = (target.headroom == 1) | (np.abs(expected) <= largest)
        allowed = np.where(has_sign & (actual == -np.copysign(np.inf, expected)), math.inf, allowed)
        found = np.where(np.isfinite(actual), found, np.where(overflows, allowed, math.inf))
        same = (actual == expected) | (np.isnan(actual) & np.isnan(expected))
        found = np.where(np.isfinite(expected), found, np.where(same, 0, math.inf))
        return np.where(np.isnan(tolerance), np.nan, found)


def detail(graded: Graded) -> Detail:
    wrong, flat_ratios = int(np.count_nonzero(graded.wrong)), graded.ratios.ravel()
    # Only each part's worst are sorted together, since a large tensor may be wrong throughout.
    leading = np.concatenate(
        [part.start + _worst_first(flat_ratios[part]) for part in parts(flat_ratios.size)]
    )
    worst = []
    for flat in leading[_worst_first(flat_ratios[leading])]:
        index = np.unravel_index(flat, graded.ratios.shape)
        values = (
            _number(array[index]) for array in (graded.target.value, graded.actual, graded.target.tolerance)
        )
        worst.append(Element(list(map(int, index)), *values))
    return Detail(graded.name, list(graded.ratios.shape), wrong, worst, _heat(graded.ratios))


def _worst_first(ratios: Any) -> Any:
    """The positions of the few wrong elements that a row names."""
    wrong = np.flatnonzero(ratios > 1)
    return wrong[np.argsort(-ratios[wrong], kind="stable")[:_WORST]]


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
