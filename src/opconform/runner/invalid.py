"""The check `invalid`: a call that must be refused, while its valid twin succeeds."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np

from opconform.cases.data import cast
from opconform.cases.naming import case_of
from opconform.definition.scope import scope
from opconform.errors import InputError
from opconform.ids import DTYPES, Case
from opconform.oracle.expected import Expected
from opconform.results import Row
from opconform.runner import verdicts
from opconform.runner.jobs import Job
from opconform.runner.site import Site
from opconform.runner.support import Bound


def check_invalid(site: Site, bounds: list[Bound], cases: list[Case]) -> Iterator[tuple[Case, Row]]:
    spec, options = bounds[0].spec, site.plan.options
    selected = [d for d in ("float32", *DTYPES) if d in spec.model.dtypes and d in (options.dtypes or DTYPES)]
    dtypes = sorted(selected, key=lambda dtype: dtype not in bounds[0].backend.dtypes)[:1]
    for name, call in spec.model.invalid.items():
        twins = [
            case_of(spec, call.twin, dtype)
            for dtype in (selected[1:] + selected[:1] if options.cases else dtypes)
        ]
        for twin in dict.fromkeys(twin for twin in twins if not options.cases or twin in cases):
            for bound in (bound for bound in bounds if bound.applies(twin)):
                variant = "+".join(filter(None, [bound.binding.variant, name]))
                try:
                    yield twin, _row(site, bound, twin, name, variant)
                except InputError as error:
                    yield twin, site.row(twin, variant, "spec_error", str(error))


def _row(site: Site, bound: Bound, twin: Case, name: str, variant: str) -> Row:
    if reason := bound.lack(twin, "invalid", variant) or bound.unnamed(bound.spec.model.invalid[name].params):
        return site.row(twin, variant, "unsupported", reason)
    if site.is_halted:
        return site.halted_row(twin, variant)
    row = replace(site.row(twin, variant, "pass"), composed=bound.is_composed(twin) or None)
    expected = site.oracle.expected(bound.spec, twin, site.seed)
    request = Job(bound, twin, "forward").request(expected, site.seed)
    if refused := verdicts.without_results(row, site.worker.ask(request), bound, twin):
        return replace(refused, message=f"the valid twin did not run: {refused.message}")
    reply = site.worker.ask(invalid_request(bound, twin, name, expected, request))
    answer = verdicts.without_results(row, reply, bound, twin)
    if answer is None:
        shapes = ", ".join(str(list(result[0].shape)) for result in reply["results"] if result)
        return replace(
            row, status="fail", symptom="accepted", message=f"the call was accepted, and gave shape {shapes}"
        )
    return (
        replace(row, message=reply["error"].splitlines()[0][:200])
        if answer.symptom == "exception"
        else answer
    )


def invalid_request(
    bound: Bound, twin: Case, name: str, expected: Expected, valid: dict[str, Any]
) -> dict[str, Any]:
    spec, call = bound.spec, expected.call
    change = spec.model.invalid[name]
    try:
        settings = bound.settings({**twin.settings, **change.params})
    except InputError:
        # A `let` that cannot be derived from invalid params keeps the twin's value.
        settings = {key: value for key, value in change.params.items() if key in valid["settings"]}
    names = scope(spec, twin.settings) | call.inputs(spec)
    changed = {
        key: np.asarray(spec.code(text, "invalid", name, "inputs", key)(names))
        for key, text in change.inputs.items()
    }
    dtypes = {key: spec.model.inputs[key].dtype or twin.dtype for key in changed} | call.dtypes
    return valid | {
        "settings": valid["settings"] | settings,
        "arrays": call.arrays | {key: cast(values, dtypes[key]) for key, values in changed.items()},
        "dtypes": dtypes,
        "aliases": {key: other for key, other in call.aliases.items() if key not in changed},
    }
