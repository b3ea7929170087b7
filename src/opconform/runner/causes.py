"""A failure's likely cause. One is named only if its evidence rules out the faults that look like it."""

import math
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from opconform.cases.regimes import REGIMES
from opconform.checks import Cause, Symptom
from opconform.dtypes import ACCUMULATOR, DTYPES, FLOATS, is_narrow
from opconform.oracle.expected import USUAL
from opconform.oracle.limits import Precision
from opconform.oracle.targets import Target
from opconform.runner.compare import Graded, ratios
from opconform.runner.experiments import Failure, only_first, with_floats
from opconform.worker.messages import Computed, Reply

# Fewer different values than this fit almost any pattern.
_SEVERAL = 3
# A cause must account for errors at least this many times those that it leaves unexplained.
_DECISIVE = 2
# A factor is printed to this share of its distance from 1, or from 0.
_PRINTED = 0.005
# An overflow must begin within this share of where it is due. Underflow in an exp begins 1.6% earlier.
_EDGE = 0.005
# A narrow accumulator widens most tolerances by this factor from some tens of terms on. In shorter sums it
# cannot be told from any other slight error.
_LONG_SUM = 3
# Errors that follow the values, and lie on the rim by chance, move on in this many further draws.
_DRAWS = 3
# With a smaller share of elements inside the rim, nearly any error is at the border.
_INSIDE = 1 / 5


def likely_cause(failure: Failure) -> str | None:
    job, reply, comparison = failure.job, failure.reply, failure.comparison
    case = job.case
    was_strided = (
        reply.layout_reached if isinstance(reply, Computed) else {case.layout, case.gy_layout} != {"c"}
    )
    if was_strided and failure.is_mended_by(lambda: failure.again(layout="c", gy_layout="c")):
        return Cause.STRIDED
    if not comparison or not (worst := comparison.worst):
        return None
    if job.variant.second_call and failure.is_mended_by(lambda: failure.again(earlier=None)):
        return Cause.EARLIER_CALL
    if comparison.symptom is Symptom.NON_FINITE:
        return (
            None
            if REGIMES[case.regime].non_finite or case.dtype not in FLOATS
            else _of_non_finite(failure, worst)
        )
    if not worst.actual.any():
        return "all zeros"
    if worst.target.value.dtype.kind == "f" and (cause := _of_inexact(failure, worst)):
        return cause
    return "only at the border" if _stays_at_border(failure, worst) else None


def _of_inexact(failure: Failure, worst: Graded) -> str | None:
    factor = _fitting_factor(worst)
    if factor and _is_singled_out(worst, factor):
        return f"a constant factor of {_printed(factor)}"
    if _passes_through_float32(failure, worst):
        return "float32 accuracy in float64"
    if failure.job.bound.precision != USUAL and failure.passes(failure.reply, failure.assuming(USUAL)):
        return "less accurate than computes_in claims"
    if _accumulates_narrowly(failure, worst, fits_factor=bool(factor)):
        return "low-precision accumulator"
    return None


def _of_non_finite(failure: Failure, worst: Graded) -> str | None:
    values, dtype = failure.request.values, DTYPES[failure.job.case.dtype]
    lost = worst.wrong & ~np.isfinite(worst.actual)
    if not lost.any():
        return None

    def is_finite(reply: Reply | None) -> bool:
        found = failure.tensor(reply)
        return found is not None and bool(np.isfinite(found[lost]).all())

    def is_finite_within(low: float, high: float) -> bool:
        clipped = with_floats(values, lambda x: np.asarray(np.sign(x) * np.clip(np.abs(x), low, high)))
        return is_finite(failure.again(values=replace(values, arrays=clipped.arrays)))

    top = max((np.abs(x).max(initial=0) for x in values.arrays.values() if x.dtype.kind == "f"), default=0)
    # Where exp(x), exp(2x) and x² leave the dtype.
    for edge in (math.log(dtype.largest), math.log(dtype.largest) / 2, math.sqrt(dtype.largest)):
        below, above = dtype.round(edge * (1 - _EDGE), np.floor), dtype.round(edge * (1 + _EDGE), np.ceil)
        if top > edge and only_first(*(partial(is_finite_within, 0, float(size)) for size in (below, above))):
            return Cause.OVERFLOW
    # bfloat16 has more range and less precision, so it mends no cancellation.
    is_of_range = (
        dtype.name == "float16"
        and is_finite_within(1 / 2, 1)
        and only_first(lambda: is_finite(failure.in_dtype("bfloat16")), lambda: is_finite(failure.again()))
    )
    return Cause.OUT_OF_RANGE if is_of_range else None


def _measurable(graded: Graded) -> tuple[Any, Any, Any]:
    """The expected values, actual values and tolerances of the elements that have all three."""
    value, tolerance = graded.target.value, np.asarray(graded.target.sharp_tolerance)
    usable = np.isfinite(value) & np.isfinite(graded.actual) & np.isfinite(tolerance) & (tolerance > 0)
    return value[usable], graded.actual[usable].astype(np.float64), tolerance[usable]


def _fitting_factor(graded: Graded) -> float | None:
    """A multiple of the expected values against which the result passes, if there is one."""
    target, (value, actual, tolerance) = graded.target, _measurable(graded)
    with np.errstate(all="ignore"):
        weights = value / tolerance
        factor = 1 + float(np.vdot((actual - value) / tolerance, weights) / np.vdot(weights, weights))
        if not factor or not math.isfinite(factor):
            return None
        # The product is rounded once more.
        wider = target.tolerance + DTYPES[target.dtype].u * np.abs(target.value)
        undone = np.asarray(graded.actual.astype(np.float64) / factor)
    return factor if _passes(replace(target, tolerance=np.asarray(wider)), undone) else None


def _is_singled_out(graded: Graded, factor: float) -> bool:
    """Whether it fits far better than no factor, a constant term and a constant result do."""
    value, actual, tolerance = _measurable(graded)
    if np.unique(value[np.abs(value) > tolerance]).size < _SEVERAL:
        return False
    weights = tolerance.min() / tolerance

    def size(errors: Any) -> float:
        return float(np.linalg.norm(errors / tolerance))

    def about_mean(errors: Any) -> float:
        return size(errors - np.average(errors, weights=weights**2))

    with np.errstate(all="ignore"):
        left = max(size(actual - factor * value), DTYPES[graded.target.dtype].u * size(actual) / 2)
        # A constant term fits at least as well as none.
        return min(about_mean(actual - value), about_mean(actual)) > _DECISIVE * left


def _printed(factor: float) -> str:
    slack = _PRINTED * min(abs(factor), abs(factor - 1))
    texts = (repr(float(f"{factor:.{digits}e}")).removesuffix(".0") for digits in range(17))
    return next(text for text in texts if abs(float(text) - factor) <= slack)


def _passes_through_float32(failure: Failure, worst: Graded) -> bool:
    """The errors are of float32's size, and it holds the results or all that the kernel reads."""
    single, wrong = DTYPES["float32"], worst.actual[worst.wrong]
    if worst.target.dtype != "float64" or np.unique(wrong).size < _SEVERAL:
        return False
    if np.nanmax(worst.ratios) > single.u / DTYPES["float64"].u:
        return False
    if np.array_equal(single.round(wrong), wrong):
        return True
    values = failure.request.values
    rounded = with_floats(values, single.round)
    if not _differ(values.arrays, rounded.arrays):
        return False
    found = failure.tensor(failure.again(values=rounded))
    return found is not None and np.array_equal(found[worst.wrong], wrong)


def _differ(arrays: Any, others: Any) -> bool:
    return any(not np.array_equal(array, others[name]) for name, array in arrays.items())


def _accumulates_narrowly(failure: Failure, worst: Graded, fits_factor: bool) -> bool:
    case = failure.job.case
    if not is_narrow(case.dtype):
        return False
    lenient = failure.job.targets(failure.assuming(Precision(narrow_accumulator=True)))[worst.name]
    usual = failure.job.targets(failure.assuming(USUAL))[worst.name]
    with np.errstate(all="ignore"):
        if np.mean(lenient.tolerance > _LONG_SUM * usual.tolerance) < 1 / 2:
            return False
    # Terms below half a last place of the sum are all lost, and only the rule for each element allows that.
    if not any(_explains(target, worst) for target in (lenient, replace(lenient, pooled=None))):
        return False
    if not failure.is_mended_by(lambda: failure.in_dtype(ACCUMULATOR.name)):
        return False
    if not case.settings:
        return not fits_factor
    # A factor or a dropped term that only the 16-bit kernel has shows in the default case's short sums too.
    short = failure.elsewhere(replace(case, settings={}), failure.site.options.seed)
    return short is not None and not short[1].symptom


def _explains(lenient: Target, worst: Graded) -> bool:
    """Whether the result passes a target that judges its wrong elements, and still rejects zeros."""
    if not lenient.resolution or not np.isfinite(lenient.tolerance[worst.wrong]).all():
        return False
    return lenient.resolution < 1 and _passes(lenient, worst.actual)


def _passes(target: Target, actual: Any) -> bool:
    graded = Graded("", target, actual, ratios(target, actual))
    return not graded.wrong.any() and graded.whole_ratio <= 1


def _stays_at_border(failure: Failure, worst: Graded) -> bool:
    case, seed = failure.job.case, failure.site.options.seed
    if not REGIMES[case.regime].tame or not _is_at_border(worst.wrong):
        return False

    def recurs(draw: int) -> bool:
        found = failure.elsewhere(case, seed + draw)
        if not found or not (other := found[1].worst) or other.name != worst.name:
            return False
        return (
            _differ(found[0].operands.arrays, failure.expected.operands.arrays)
            and other.wrong.shape == worst.wrong.shape
            and _is_at_border(other.wrong)
            and float(np.mean(other.wrong[worst.wrong])) > 1 / 2
        )

    return all(recurs(draw) for draw in range(1, _DRAWS + 1))


def _is_at_border(wrong: Any) -> bool:
    """All wrong elements lie on the rim of the last two axes, or of the two before a channels-last one."""
    for axes in ((-2, -1), (-3, -2))[: 1 + (wrong.ndim > 3)] if wrong.any() else ():
        inner = [
            slice(1, -1) if a - wrong.ndim in axes and n > 2 else slice(None)
            for a, n in enumerate(wrong.shape)
        ]
        if _INSIDE * wrong.size <= wrong[tuple(inner)].size < wrong.size and not wrong[tuple(inner)].any():
            return True
    return False
