"""A backend's tensors against the oracle's."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from opconform.checks import Symptom
from opconform.dtypes import DTYPES
from opconform.oracle.expected import Target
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


@dataclass(frozen=True)
class Comparison:
    elements: int
    judged: int = 0
    ratio: float | None = None
    symptom: Symptom | None = None
    message: str = ""
    # The tensor that is most wrong.
    worst: Graded | None = None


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
            return Comparison(elements, symptom=Symptom.SHAPE, message=f"{name} is None")
        actual, dtype = (
            (result.values, result.dtype) if result else (np.zeros(target.value.shape), target.dtype)
        )
        if actual.shape != target.value.shape:
            message = f"{name} has shape {list(actual.shape)}, expected {list(target.value.shape)}"
            return Comparison(elements, symptom=Symptom.SHAPE, message=message)
        # Frameworks choose their own width for indices.
        if dtype != target.dtype and not (target.dtype == "int64" and "int" in dtype):
            return Comparison(
                elements, symptom=Symptom.DTYPE, message=f"{name} has dtype {dtype}, expected {target.dtype}"
            )
        graded.append(Graded(name, target, actual, ratios(target, actual)))
    judged = sum(int(np.count_nonzero(g.ratios == g.ratios)) for g in graded)
    peaks = [np.fmax.reduce(g.ratios, None, initial=0) for g in graded]
    if max(peaks, default=0) <= 1:
        return Comparison(elements, judged, _short(max(peaks)) if judged else None)
    worst = graded[int(np.argmax(peaks))]
    finite = max(np.max(g.ratios, initial=0, where=np.isfinite(g.ratios)) for g in graded)
    absent = " (the backend gave none, which counts as zero)" * (results[graded.index(worst)] is None)
    message = (
        f"{worst.name}: {np.count_nonzero(worst.wrong)} of {worst.ratios.size} elements are wrong{absent}"
    )
    symptom = Symptom.NON_FINITE if max(peaks) == math.inf else Symptom.VALUE
    return Comparison(elements, judged, _short(finite) if finite > 1 else None, symptom, message, worst)


def _short(ratio: float) -> float:
    """Three digits, on the same side of 1."""
    return max(float(f"{ratio:.3g}"), 1.01) if ratio > 1 else float(f"{ratio:.3g}")


def ratios(target: Target, actual: Any) -> Any:
    expected, tolerance = target.value, target.tolerance
    if expected.dtype.kind != "f":
        return np.where(
            np.isnan(tolerance), np.nan, np.where(actual == expected, 0, 1 + np.abs(1.0 * actual - expected))
        )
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
        allowed = np.where(
            actual == -np.copysign(np.inf, expected), math.inf, np.where(np.isnan(actual), np.nan, 0)
        )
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
    return float(value) if np.isfinite(value) else str(float(value))


def _heat(ratios: Any) -> list[str]:
    grid = ratios.reshape(-1, ratios.shape[-1] if ratios.ndim else 1)
    for axis, cells in enumerate(_HEAT):
        grid = np.fmax.reduceat(grid, range(0, grid.shape[axis], -(-grid.shape[axis] // cells)), axis)
    levels = np.clip(np.ceil(np.log10(np.fmax(grid, 1))), 0, 9).astype(int)
    marks = np.where(np.isnan(grid), ".", np.where(np.isinf(grid), "!", levels.astype(str)))
    return ["".join(row) for row in marks]
