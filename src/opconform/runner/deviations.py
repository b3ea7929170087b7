"""Which known deviations cover a row, and whether one explains its failure."""

import functools
import math
import re
from collections.abc import Iterable, Iterator

from opconform import ids
from opconform.cases.naming import resolve
from opconform.cases.regimes import resembles
from opconform.checks import Symptom
from opconform.ids import Case
from opconform.results import DeviationInfo, Row
from opconform.runner.jobs import Job
from opconform.runner.support import holds_in
from opconform.spec.backend import Backend
from opconform.spec.known import Deviation, Match, Symptoms
from opconform.spec.op import Spec
from opconform.worker.messages import Crashed, Reply


def relevant(deviations: Iterable[Deviation], version: str, spec: Spec) -> list[Deviation]:
    named = (d for d in deviations if any(spec.op in match.op for match in d.model.match))
    return [d for d in named if d.applies_to(version) and d.fits(spec)]


@functools.lru_cache(maxsize=8)
def of_backend(backend: Backend, version: str, spec: Spec) -> list[Deviation]:
    return relevant(backend.deviations, version, spec)


def describe(deviation: Deviation, backend: str) -> DeviationInfo:
    model = deviation.model
    return DeviationInfo(
        backend, deviation.id, model.kind, model.cause.strip(), model.versions, model.example
    )


def patience(deviations: Iterable[Deviation], job: Job) -> float:
    """How long to wait for a call that may be a known hang."""
    hanging = covering((d for d in deviations if d.model.symptom.hang), job)
    return min((d.model.symptom.hang or math.inf for d, _ in hanging), default=math.inf)


def covering(deviations: Iterable[Deviation], job: Job) -> Iterator[tuple[Deviation, Match]]:
    """Each with the first of its matches that fits."""
    for deviation in deviations:
        fitting = (m for index, m in enumerate(deviation.model.match) if _fits(deviation, index, job))
        if match := next(fitting, None):
            yield deviation, match


def _fits(deviation: Deviation, index: int, job: Job) -> bool:
    match, spec, case = deviation.model.match[index], job.bound.spec, job.case
    fields = [
        (match.op, spec.op),
        (match.check, job.check),
        (match.dtype, case.dtype),
        (match.layout, case.layout),
        (match.gy_layout, case.gy_layout),
    ]
    return (
        all(not wanted or value in wanted for wanted, value in fields)  # type: ignore[operator]
        and (not match.regime or _is_in_regime(deviation, match, spec, case))
        and (not match.variant or any(part in match.variant for part in job.variant.parts))
        and not any(part in match.not_variant for part in job.variant.parts)
        and ((condition := deviation.condition(index)) is None or holds_in(spec, condition, case))
    )


def _is_in_regime(deviation: Deviation, match: Match, spec: Spec, case: Case) -> bool:
    """Literal values were drawn in no regime, so they are in each that has values like them."""
    literals = [values for name, values in case.settings.items() if name in spec.model.inputs]
    if case.regime in match.regime or any(resembles(r, x) for r in match.regime for x in literals):
        return True
    example = ids.parse(deviation.model.example) if literals and deviation.model.example else None
    return example is not None and example.op == spec.op and resolve(spec, example.id) == case


def shows(symptoms: Symptoms, match: Match, row: Row, reply: Reply | None) -> bool:
    within = row.ratio is None or row.ratio <= (match.max_ratio or symptoms.max_ratio or 1)
    match row.symptom:
        case Symptom.EXCEPTION:
            return bool(symptoms.exception and re.search(symptoms.exception, row.message or ""))
        case Symptom.VALUE:
            return within
        case Symptom.NON_FINITE:
            return symptoms.non_finite and within
        case Symptom.CRASH if symptoms.hang and isinstance(reply, Crashed) and reply.timed_out:
            return True
    return bool(getattr(symptoms, str(row.symptom)))
