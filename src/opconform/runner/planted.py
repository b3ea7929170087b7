"""A second, gross fault on top of a row's results, to learn whether its known deviations would absorb it."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np

from opconform.checks import Check, Symptom, Word
from opconform.dtypes import DTYPES
from opconform.report.diff import worsening
from opconform.runner.compare import Graded, ratios
from opconform.runner.explain import explaining
from opconform.runner.verdicts import Verdict, failed
from opconform.spec.known import Deviation
from opconform.worker.messages import Raised


class Fault(Word):
    NEGATED = "negated"
    DOUBLED = "doubled"
    THOUSANDFOLD = "times -1000"
    ZEROS = "zeros"
    NAN = "NaN"
    EXCEPTION = "exception"


_CHANGES: dict[Fault, Callable[[Any], Any]] = {
    Fault.NEGATED: np.negative,
    Fault.DOUBLED: lambda values: 2 * values,
    Fault.THOUSANDFOLD: lambda values: -1000 * values,
    Fault.ZEROS: np.zeros_like,
    Fault.NAN: lambda values: np.full_like(values, np.nan),
}


def absorbing(verdict: Verdict, fault: Fault) -> list[Deviation] | None:
    """The entries that would explain the row with this fault; None if it would not make the row worse."""
    planted = _raising(verdict) if fault is Fault.EXCEPTION else _with_values(verdict, _CHANGES[fault])
    if planted is None:
        return None
    # A result that is all wrong already is no worse for being negated.
    is_worse = fault is Fault.EXCEPTION or verdict.row.status == "pass" or worsening(verdict.row, planted.row)
    return explaining(planted) if is_worse else None


def too_wide(verdict: Verdict) -> set[Deviation]:
    """The entries that would hide a gross fault in this row, but for shipped ones: no user can mend those."""
    own = {each.deviation for each in verdict.alternatives if not each.deviation.is_shipped}
    faults = {
        "pass": (Fault.NEGATED, Fault.THOUSANDFOLD, Fault.NAN, Fault.EXCEPTION),
        "known": (Fault.THOUSANDFOLD,),
    }.get(verdict.row.status if own else "", ())
    return own & {deviation for fault in faults for deviation in absorbing(verdict, fault) or ()}


def _raising(verdict: Verdict) -> Verdict | None:
    """Another exception of the class that the call raises, if it raises."""
    if verdict.row.check is Check.INVALID:
        return None
    kind = verdict.reply.kind if isinstance(verdict.reply, Raised) else RuntimeError.__name__
    return replace(verdict, row=failed(verdict.job, Symptom.EXCEPTION, f"{kind}: planted"))


def _with_values(verdict: Verdict, change: Callable[[Any], Any]) -> Verdict | None:
    graded = [_changed(each, change) for each in verdict.graded]
    defects = [defect for each in graded for defect in each.defects]
    if not defects:
        return None
    row = failed(verdict.job, defects[0].symptom, "planted")
    return replace(verdict, row=replace(row, defects=defects), graded=graded)


def _changed(graded: Graded, change: Callable[[Any], Any]) -> Graded:
    with np.errstate(all="ignore"):
        actual = change(graded.actual.astype(np.float64))
        dtype = DTYPES.get(graded.target.dtype)
        actual = np.asarray(dtype.round(actual) if dtype else actual)
    return replace(graded, actual=actual, ratios=ratios(graded.target, actual))
