"""A failure's likely cause, where an experiment or the pattern of the errors shows one."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from opconform.cases.dtypes import format_of
from opconform.cases.regimes import REGIMES
from opconform.oracle.expected import Expected
from opconform.runner.compare import Comparison, Graded, compare, ratios
from opconform.runner.jobs import Job

Reply = Mapping[str, Any]


def likely_cause(
    job: Job,
    expected: Expected,
    reply: Reply,
    comparison: Comparison | None,
    again: Callable[[Mapping[str, Any]], Reply],
    narrow: Callable[[], Expected],
) -> str | None:
    """`again` repeats the call with fields changed; `narrow` is the oracle for a narrow accumulator."""
    case = job.case

    def passes(other: Reply, oracle: Expected = expected) -> bool:
        return (
            "results" in other
            and not other["changed"]
            and not compare(job.targets(oracle), other["results"], True).symptom
        )

    if (
        (case.layout, case.gy_layout) != ("c", "c")
        and reply.get("reached", True)
        and passes(again({"layout": "c", "gy_layout": "c"}))
    ):
        return "only when strided"
    worst = comparison and comparison.worst
    if not comparison or not worst:
        return None
    if job.second_call and passes(again({"earlier": None})):
        return "only after an earlier call"
    if comparison.symptom == "non_finite":
        return (
            "overflow"
            if not REGIMES[case.regime].non_finite and _overflows(job, expected, worst, again)
            else None
        )
    if case.dtype in ("float16", "bfloat16") and passes(reply, narrow()):
        return "low-precision accumulator"
    if case.dtype == "float64" and (comparison.ratio or 0) < format_of("float32").u / format_of("float64").u:
        return "float32 accuracy in float64"
    if factor := _factor(worst):
        return factor
    return "only at the border" if REGIMES[case.regime].tame and _at_border(worst.wrong) else None


def _overflows(
    job: Job, expected: Expected, worst: Graded, again: Callable[[Mapping[str, Any]], Reply]
) -> bool:
    """The same values give a finite result in a wider dtype, or would overflow an exp in this one."""
    wider = next((d for d in ("float64", "float32") if d in job.bound.backend.dtypes), job.case.dtype)
    if format_of(wider).largest > 2 * format_of(job.case.dtype).largest:
        dtypes = {name: wider if "float" in dtype else dtype for name, dtype in expected.call.dtypes.items()}
        results = again({"dtype": wider, "dtypes": dtypes, "buffers": {}}).get("results", ())
        result = dict(zip(job.targets(expected), results)).get(worst.name)
        if result and result[0].shape == worst.ratios.shape and np.isfinite(result[0][worst.wrong]).all():
            return True
    sizes = [np.abs(array) for array in expected.call.arrays.values() if array.dtype.kind == "f"]
    limit = np.log(format_of(job.case.dtype).largest)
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
