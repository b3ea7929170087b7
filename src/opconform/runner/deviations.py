"""Applying known deviations to rows."""

import functools
import math
import re
from collections.abc import Iterable

from opconform import ids
from opconform.cases.naming import resolve
from opconform.ids import Case
from opconform.results import FAILURES, VERDICTS, DeviationInfo, Row
from opconform.runner.support import holds_in
from opconform.spec.backend import Backend
from opconform.spec.known import Deviation, Match, Symptoms
from opconform.spec.op import Spec


def relevant(deviations: Iterable[Deviation], version: str, spec: Spec) -> list[Deviation]:
    named = (d for d in deviations if any(spec.op in match.op for match in d.model.match))
    return [d for d in named if d.applies_to(version) and d.fits(spec)]


@functools.lru_cache(maxsize=8)
def of_backend(backend: Backend, version: str, spec: Spec) -> list[Deviation]:
    return relevant(backend.deviations, version, spec)


def patience(row: Row, spec: Spec, case: Case, deviations: Iterable[Deviation]) -> float:
    """How long to wait for a call that may be a known hang."""
    hangs = (hang for d in deviations if (hang := d.model.symptom.hang) and _covering(d, row, spec, case))
    return min(hangs, default=math.inf)


def apply(
    row: Row, spec: Spec, case: Case, deviations: list[Deviation], tallies: dict[str, DeviationInfo]
) -> None:
    """Marks a failure that a deviation explains, and counts the row for each deviation that covers it."""
    if row.status not in VERDICTS:
        return
    failed = row.status in FAILURES
    for deviation in deviations:
        if not (match := _covering(deviation, row, spec, case)):
            continue
        tally = tallies.setdefault(deviation.id, describe(deviation, row.backend))
        tally.matched += 1
        tally.passing += not failed
        if failed and _shows(deviation.model.symptom, match, row):
            tally.explained += 1
            row.status, row.known = "known", row.known or deviation.id


def describe(deviation: Deviation, backend: str) -> DeviationInfo:
    model = deviation.model
    return DeviationInfo(
        backend, deviation.id, model.kind, model.cause.strip(), model.versions, model.example
    )


def _covering(deviation: Deviation, row: Row, spec: Spec, case: Case) -> Match | None:
    parts = set(row.variant.split("+"))
    for index, match in enumerate(deviation.model.match):
        fields = [
            (match.op, row.op),
            (match.check, row.check),
            (match.dtype, case.dtype),
            # An example with literal inputs is in no regime.
            ([] if _is_example(deviation, spec, case) else match.regime, case.regime),
            (match.layout, case.layout),
            (match.gy_layout, case.gy_layout),
        ]
        if (
            all(not wanted or value in wanted for wanted, value in fields)  # type: ignore[operator]
            and (not match.variant or parts.intersection(match.variant))
            and not parts.intersection(match.not_variant)
            and ((condition := deviation.condition(index)) is None or holds_in(spec, condition, case))
        ):
            return match
    return None


def _is_example(deviation: Deviation, spec: Spec, case: Case) -> bool:
    if not deviation.model.example or not case.settings.keys() & spec.model.inputs.keys():
        return False
    example = ids.parse(deviation.model.example)
    return example.op == spec.op and resolve(spec, example.id) == case


def _shows(symptoms: Symptoms, match: Match, row: Row) -> bool:
    within = row.ratio is None or row.ratio <= (match.max_ratio or symptoms.max_ratio or 1)
    if row.symptom == "exception":
        return bool(symptoms.exception and re.search(symptoms.exception, row.message or ""))
    if row.symptom == "value":
        return within
    if row.symptom == "non_finite":
        return symptoms.non_finite and within
    if row.symptom == "crash" and symptoms.hang and (row.message or "").startswith("timed out"):
        return True
    return bool(getattr(symptoms, str(row.symptom)))
