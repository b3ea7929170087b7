"""The check `invalid`: a call that must be refused, while its valid twin succeeds."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from opconform.cases.data import Operands, cast
from opconform.cases.naming import case_of
from opconform.checks import Check, Symptom, Variant
from opconform.definition.scope import scope
from opconform.dtypes import NAMES, is_complex, parts_of
from opconform.errors import InputError
from opconform.ids import Case
from opconform.runner.deviations import patience
from opconform.runner.jobs import Job
from opconform.runner.site import HALTED, Site
from opconform.runner.support import Bound
from opconform.runner.verdicts import Verdict, failed, without_call, without_results
from opconform.worker.messages import Computed, Raised, Request, Values


def check_invalid(
    site: Site, bounds: Sequence[Bound], check: Check, cases: Sequence[Case]
) -> Iterator[Verdict]:
    spec, options = bounds[0].spec, site.options
    selected = [d for d in ("float32", *NAMES) if d in spec.main_dtypes and d in (options.dtypes or NAMES)]
    dtypes = sorted(selected, key=lambda dtype: dtype not in bounds[0].backend.dtypes)[:1]
    for name, change in spec.model.invalid.items():
        twins = [
            case_of(spec, change.twin, dtype)
            for dtype in (selected[1:] + selected[:1] if options.cases else dtypes)
        ]
        for twin in dict.fromkeys(twin for twin in twins if not options.cases or twin in cases):
            for bound in (bound for bound in bounds if bound.applies(twin)):
                job = Job(bound, twin, check, Variant(bound.binding.variant, name=name))
                try:
                    yield _verdict(site, job)
                except InputError as error:
                    yield without_call(job, "spec_error", str(error))


def _verdict(site: Site, job: Job) -> Verdict:
    spec = job.bound.spec
    if reason := job.lack or job.bound.unnamed(spec.model.invalid[job.variant.name].params):
        return without_call(job, "unsupported", reason)
    if site.is_halted(spec):
        return without_call(job, "not_run", HALTED)
    expected = site.expected(spec, job.case)
    request, targets = job.request(expected, site.options.seed), None
    reply = site.executor.submit(request)()
    if isinstance(reply, Computed):
        request = _invalid_request(job, expected.operands, request)
        reply = site.executor.submit(request, patience(site.known(spec), job))()
        if isinstance(reply, Computed):
            shapes = ", ".join(str(list(result.values.shape)) for result in reply.results if result)
            row = failed(job, Symptom.ACCEPTED, f"the call was accepted, and gave shape {shapes}")
        elif (row := without_results(job, reply)).status == "fail" and isinstance(reply, Raised):
            row = job.row("pass", reply.text.splitlines()[0][:200])
    else:
        row, targets = without_results(job, reply), job.targets(expected)
        row.message = f"the valid twin did not run: {row.message}"
    row.composed = job.bound.is_composed(job.case) or None
    return Verdict(job, row, request, targets, reply)


def _invalid_request(job: Job, operands: Operands, valid: Request) -> Request:
    spec, twin, name = job.bound.spec, job.case, job.variant.name
    change = spec.model.invalid[name]
    try:
        settings = job.bound.settings({**twin.settings, **change.params})
    except InputError:
        # A `let` that cannot be derived from invalid params keeps the twin's value.
        settings = {key: value for key, value in change.params.items() if key in valid.settings}
    names = scope(spec, twin.settings) | operands.inputs(spec)
    changed = {
        key: np.asarray(spec.code(text, "invalid", name, "inputs", key)(names))
        for key, text in change.inputs.items()
    }
    dtypes = {key: spec.model.inputs[key].dtype or twin.dtype for key in changed} | operands.dtypes
    changed = {key: parts_of(x) if is_complex(dtypes[key]) else x for key, x in changed.items()}
    return replace(
        valid,
        settings={**valid.settings, **settings},
        values=Values(operands.arrays | {key: cast(values, dtypes[key]) for key, values in changed.items()}),
        dtypes=dtypes,
        aliases={key: other for key, other in operands.aliases.items() if key not in changed},
    )
