"""Which known deviations cover a row."""

import functools
import math
from collections.abc import Iterable, Iterator, Mapping, Sequence

from opconform import ids
from opconform.cases.naming import resolve
from opconform.cases.regimes import REGIMES, resembles
from opconform.errors import suggest
from opconform.ids import Case
from opconform.results import DeviationInfo
from opconform.runner.jobs import Job
from opconform.runner.support import holds_in
from opconform.spec.backend import Backend
from opconform.spec.known import Alternative, Deviation, Match
from opconform.spec.op import Spec

# The tensors that have no input's name: outputs, what a derivative is given, and an identity's sides.
_TENSORS = "y", "gy", "tangents", "second_tangents", "left", "right"


def speaks_of(deviation: Deviation, spec: Spec) -> bool:
    return any(match.names(spec.op) for match in deviation.model.match) and deviation.fits(spec)


@functools.lru_cache(maxsize=8)
def of_backend(backend: Backend, spec: Spec) -> list[Deviation]:
    """For any version."""
    return [deviation for deviation in backend.deviations if speaks_of(deviation, spec)]


def problems(deviation: Deviation, specs: Mapping[str, Spec]) -> Iterator[str]:
    """The names in an entry that its ops do not have."""
    named = [spec for spec in specs.values() if speaks_of(deviation, spec)]
    tensors = [*_TENSORS, *(name for spec in named for name in spec.model.inputs)]
    # A tensor may belong to an op that is not in this run.
    is_whole = {op for match in deviation.model.match for op in match.op} <= {spec.op for spec in named}
    for alternative in deviation.alternatives:
        for spec in (spec for spec in named if alternative.match.names(spec.op)):
            yield from alternative.code_problems(spec)
        for name in alternative.symptoms.tensor if is_whole else ():
            if name.partition("[")[0] not in tensors:
                cause = (
                    f"'{name}' is neither an input nor one of {', '.join(_TENSORS)}{suggest(name, tensors)}"
                )
                yield deviation.document.problem(alternative.place("tensor"), cause)


def describe(deviation: Deviation, backend: str) -> DeviationInfo:
    model = deviation.model
    return DeviationInfo(
        backend, deviation.id, model.kind, model.cause.strip(), model.versions, model.example
    )


def patience(deviations: Iterable[Deviation], job: Job) -> float:
    """How long to wait for a call that may be a known hang."""
    hanging = covering((d for d in deviations if d.model.symptom.hang), job)
    return min((found.symptoms.hang or math.inf for found in hanging), default=math.inf)


def covering(deviations: Iterable[Deviation], job: Job) -> Iterator[Alternative]:
    """Of each, the first alternative that fits."""
    for deviation in deviations:
        fitting = (a for a in deviation.alternatives if _takes_variant(a.match, job) and takes_case(a, job))
        if found := next(fitting, None):
            yield found


def _takes_variant(match: Match, job: Job) -> bool:
    parts = set(job.variant.parts)
    return (not match.variant or not parts.isdisjoint(match.variant)) and parts.isdisjoint(match.not_variant)


def takes_case(alternative: Alternative, job: Job) -> bool:
    """Whether it fits in all but the variant."""
    match, spec, case = alternative.match, job.bound.spec, job.case
    fields: list[tuple[Sequence[str], str]] = [
        (match.check, job.check),
        (match.dtype, case.dtype),
        (match.layout, case.layout),
        (match.gy_layout, case.gy_layout),
    ]
    return (
        all(not wanted or value in wanted for wanted, value in fields)
        and match.names(spec.op)
        and (not match.regime or _is_in_regime(alternative.deviation, match, spec, case))
        and (alternative.condition is None or holds_in(spec, alternative.condition, case))
    )


def _is_in_regime(deviation: Deviation, match: Match, spec: Spec, case: Case) -> bool:
    """Literal values were drawn in no regime, so they are in each that has values like them."""
    literals = [values for name, values in case.settings.items() if name in spec.model.inputs]
    if {case.regime, REGIMES[case.regime].like} & {*match.regime} or any(
        resembles(r, x) for r in match.regime for x in literals
    ):
        return True
    example = ids.parse(deviation.model.example) if literals and deviation.model.example else None
    return example is not None and example.op == spec.op and resolve(spec, example.id) == case
