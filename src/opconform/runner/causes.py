"""A failure's likely cause, where an experiment or the pattern of the errors shows one."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from opconform.cases.regimes import REGIMES
from opconform.checks import Symptom
from opconform.dtypes import DTYPES
from opconform.oracle.limits import Precision
from opconform.oracle.targets import Expected
from opconform.runner.compare import Comparison, Graded, compare, ratios
from opconform.runner.jobs import Job
from opconform.runner.site import Site
from opconform.worker.messages import Computed, Reply, Request


@dataclass(frozen=True)
class Failure:
    site: Site
    job: Job
    expected: Expected
    request: Request
    reply: Reply
    comparison: Comparison | None

    def again(self, **changes: Any) -> Reply:
        return self.site.executor.submit(replace(self.request, **changes))()

    def passes(self, reply: Reply, expected: Expected | None = None) -> bool:
        if not isinstance(reply, Computed) or reply.changed:
            return False
        return not compare(self.job.targets(expected or self.expected), reply.results, True).symptom


def likely_cause(failure: Failure) -> str | None:
    job, reply, comparison = failure.job, failure.reply, failure.comparison
    case, regime = job.case, REGIMES[job.case.regime]
    was_strided = (
        reply.layout_reached if isinstance(reply, Computed) else {case.layout, case.gy_layout} != {"c"}
    )
    if was_strided and failure.passes(failure.again(layout="c", gy_layout="c")):
        return "only when strided"
    if not comparison or not (worst := comparison.worst):
        return None
    if job.variant.second_call and failure.passes(failure.again(earlier=None)):
        return "only after an earlier call"
    if comparison.symptom is Symptom.NON_FINITE:
        return "overflow" if not regime.non_finite and _overflows(failure, worst) else None
    if DTYPES[case.dtype].is_narrow and failure.passes(
        reply, failure.site.expected(job.bound.spec, case, Precision(narrow_accumulator=True))
    ):
        return "low-precision accumulator"
    if case.dtype == "float64" and (comparison.ratio or 0) < DTYPES["float32"].u / DTYPES["float64"].u:
        return "float32 accuracy in float64"
    return _factor(worst) or ("only at the border" if regime.tame and _at_border(worst.wrong) else None)


def _overflows(failure: Failure, worst: Graded) -> bool:
    """The same values give a finite result in a wider dtype, or would overflow an exp in this one."""
    job, expected = failure.job, failure.expected
    wider = next((d for d in ("float64", "float32") if d in job.bound.backend.dtypes), job.case.dtype)
    if DTYPES[wider].largest > 2 * DTYPES[job.case.dtype].largest:
        dtypes = {
            name: wider if dtype in DTYPES else dtype for name, dtype in expected.operands.dtypes.items()
        }
        reply = failure.again(dtype=wider, dtypes=dtypes, buffers={})
        found = dict(zip(job.targets(expected), reply.results if isinstance(reply, Computed) else ()))
        result = found.get(worst.name)
        if (
            result
            and result.values.shape == worst.ratios.shape
            and np.isfinite(result.values[worst.wrong]).all()
        ):
            return True
    sizes = [np.abs(array) for array in expected.operands.arrays.values() if array.dtype.kind == "f"]
    limit = np.log(DTYPES[job.case.dtype].largest)
    return any(np.any(size > limit) for size in sizes) and all(size.all() for size in sizes)


def _factor(graded: Graded) -> str | None:
    target = graded.target
    clear = np.isfinite(target.value) & (np.abs(target.value) > 4 * target.tolerance)
    # A factor that the clearest elements would not all show explains little.
    if target.value.dtype.kind != "f" or np.unique(target.value[clear & graded.wrong]).size < 3:
        return None
    if np.count_nonzero(graded.wrong) < np.count_nonzero(clear) / 4:
        return None
    if not graded.actual.any():
        return "all zeros"
    sharpest = np.argsort(target.tolerance[clear] / np.abs(target.value[clear]))[:32]
    factor = float(np.median((graded.actual[clear] / target.value[clear])[sharpest]))
    if not factor:
        return None
    scaled = replace(
        target, value=np.asarray(factor * target.value), tolerance=np.asarray(abs(factor) * target.tolerance)
    )
    return f"a constant factor of {factor:.9g}" if not np.any(ratios(scaled, graded.actual) > 1) else None


def _at_border(wrong: Any) -> bool:
    """All wrong elements lie on the rim of the last two axes, or of the two before a channels-last one."""
    for axes in ((-2, -1), (-3, -2))[: 1 + (wrong.ndim > 3)]:
        inner = [
            slice(1, -1) if a - wrong.ndim in axes and n > 2 else slice(None)
            for a, n in enumerate(wrong.shape)
        ]
        if wrong.size / 5 <= wrong[tuple(inner)].size < wrong.size and not wrong[tuple(inner)].any():
            return True
    return False
