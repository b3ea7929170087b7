"""Whether the known deviations that cover a row explain its failure. Each defect needs one that does."""

import math
import re
from collections import Counter
from collections.abc import Iterator
from types import SimpleNamespace
from typing import Any

import numpy as np

from opconform.checks import Symptom
from opconform.definition.scope import scope
from opconform.dtypes import DTYPES, INTEGERS, natural
from opconform.errors import InputError
from opconform.report.text import percent
from opconform.results import FAILURES, Defect, Row
from opconform.runner.compare import Graded
from opconform.runner.verdicts import Verdict
from opconform.spec.code import Code
from opconform.spec.known import ELEMENT_NAMES, Alternative, Deviation, Symptoms
from opconform.worker.messages import Crashed

_OF_VALUES = Symptom.VALUE, Symptom.NON_FINITE


def settle(verdict: Verdict) -> None:
    """Gives an explained failure its status, and tells any other what the entries lack."""
    row = verdict.row
    has_failed = row.status in FAILURES and bool(verdict.alternatives)
    found = explaining(verdict) if has_failed else []
    verdict.covered_by = {each.deviation: each.deviation in found for each in verdict.alternatives}
    if not found:
        row.message = "\n".join([row.message or "", *_unexplained(verdict)]) if has_failed else row.message
    elif found[0].model.kind == "unsupported":
        row.status, row.symptom, row.cause = "unsupported", None, None
        row.message = f"{found[0].model.cause.strip()} ({found[0].id})"
    else:
        row.status, row.known = "known", found[0].id


def explaining(verdict: Verdict) -> list[Deviation]:
    """The entries that explain a failed row's defects, the one with most first. Empty if any is left."""
    counts: Counter[Deviation] = Counter()
    for defect in _defects(verdict.row):
        if not (found := _explaining(defect, verdict)):
            return []
        counts.update(each.deviation for each in found)
    return [deviation for deviation, _ in counts.most_common()]


def _defects(row: Row) -> list[Defect]:
    assert row.symptom
    return row.defects or [Defect(row.symptom)]


def _explaining(defect: Defect, verdict: Verdict) -> list[Alternative]:
    """Entries may each explain some of a tensor's wrong elements."""
    found = [each for each in verdict.alternatives if not _objection(each.symptoms, defect, verdict)]
    if defect.symptom not in _OF_VALUES or not any(each.region for each in found):
        return found
    graded = next(each for each in verdict.graded if each.name == defect.tensor)
    regions = {each: _elements(each.region, graded, verdict) for each in found}
    rest = graded.without(np.any(list(regions.values()), axis=0))
    if any(left.symptom is defect.symptom for left in rest.defects):
        return []
    wrong = graded.wrong if graded.wrong.any() else True
    return [each for each, inside in regions.items() if np.any(inside & wrong)] or found


def _unexplained(verdict: Verdict) -> Iterator[str]:
    """Why each entry does not explain the first defect that is left."""
    defect = next(defect for defect in _defects(verdict.row) if not _explaining(defect, verdict))
    for each in verdict.alternatives:
        why = _objection(each.symptoms, defect, verdict) or f"{defect.tensor} is wrong outside `where`"
        yield f"beyond known deviation {each.deviation.id}: {why}"


def _objection(symptoms: Symptoms, defect: Defect, verdict: Verdict) -> str | None:
    """On any ground but `where`."""
    tensor = defect.tensor
    if not _shows(symptoms, defect, verdict):
        return f"it does not describe this symptom: {defect.symptom}{' in ' * bool(tensor)}{tensor}"
    # `y` stands for `y[0]` and `y[1]` too.
    if tensor and symptoms.tensor and {tensor, tensor.partition("[")[0]}.isdisjoint(symptoms.tensor):
        return f"{tensor} is wrong, and `tensor` allows only {', '.join(symptoms.tensor)}"
    return _excess(symptoms, defect, verdict.row.dtype) if defect.symptom in _OF_VALUES else None


def _shows(symptoms: Symptoms, defect: Defect, verdict: Verdict) -> bool:
    match defect.symptom:
        case Symptom.EXCEPTION:
            return bool(symptoms.exception and re.search(symptoms.exception, verdict.row.message or ""))
        case Symptom.VALUE:
            return bool(symptoms.max_ratio or symptoms.max_error)
        case Symptom.CRASH if (
            symptoms.hang and isinstance(verdict.reply, Crashed) and verdict.reply.timed_out
        ):
            return True
    return bool(getattr(symptoms, defect.symptom))


def _excess(symptoms: Symptoms, defect: Defect, dtype: str) -> str | None:
    """A bound allows nothing in a dtype that it leaves out."""
    tensor, wrong, judged = defect.tensor, defect.wrong or 0, defect.judged or 0
    bounds = symptoms.max_ratio, symptoms.max_error, symptoms.max_share
    ratio, error, share = (bound.get(dtype, 0) if bound else None for bound in bounds)
    if ratio is not None and defect.ratio and defect.ratio > ratio:
        return f"{tensor} is off by {defect.ratio:g} tolerances, and max_ratio in {dtype} is {ratio:g}"
    if error is not None and defect.error and defect.error > error:
        return f"{tensor} has an error of {defect.error:g}, and max_error in {dtype} is {error:g}"
    # Rounded up, so that a share always allows one element of a small tensor.
    if share is not None and wrong > math.ceil(round(share * judged, 6)):
        return f"{wrong} of {judged} in {tensor} are wrong, and max_share in {dtype} is {percent(share)}"
    return None


def _elements(region: Code | None, graded: Graded, verdict: Verdict) -> Any:
    """Those of a tensor that may be wrong."""
    whole = graded.ratios.shape
    inside = np.ones(whole, bool) if region is None else _region(region, graded, verdict)
    # Both parts of a complex element.
    return inside if inside.shape == whole else np.stack([inside, inside], -1)


def _region(region: Code, graded: Graded, verdict: Verdict) -> Any:
    spec, shape = verdict.job.bound.spec, graded.target.shape
    assert verdict.operands
    tensors = graded.target.value.copy(), graded.actual.astype(np.float64)
    dtype = verdict.job.case.dtype
    limits = DTYPES.get(dtype) or SimpleNamespace(smallest=INTEGERS[dtype][0], largest=INTEGERS[dtype][1])
    own = *(natural(x, graded.target.dtype) for x in tensors), np.indices(shape, sparse=True), limits
    names = scope(spec, verdict.job.case.settings, [region]) | verdict.operands.inputs(spec) | {"np": np}
    with np.errstate(all="ignore"):
        inside = np.asarray(region(names | dict(zip(ELEMENT_NAMES, own))))
    if inside.dtype != bool:
        cause = f"gives {inside.dtype}, and must give true or false for each element"
        raise InputError(region.problem(cause))
    try:
        joint = np.broadcast_shapes(inside.shape, shape)
    except ValueError:
        return np.zeros(shape, bool)
    # The gradient of a broadcast input is a sum, which any of its terms can spoil.
    padded = (1,) * (len(joint) - len(shape)) + shape
    summed = tuple(axis for axis, length in enumerate(padded) if length == 1)
    return np.broadcast_to(inside, joint).any(summed, keepdims=True).reshape(shape)
