"""The checks of values and derivatives: forward, backward, double_backward and jvp."""

from collections.abc import Iterator
from dataclasses import replace

from opconform.cases.regimes import REGIMES
from opconform.errors import InputError
from opconform.ids import Case
from opconform.oracle.expected import Expected
from opconform.results import Row
from opconform.runner import deviations, verdicts
from opconform.runner.causes import likely_cause
from opconform.runner.compare import compare
from opconform.runner.jobs import Job, jobs_of
from opconform.runner.site import Site
from opconform.runner.support import Bound


def check_values(site: Site, bounds: list[Bound], cases: list[Case]) -> Iterator[tuple[Case, Row]]:
    check, spec = site.item.check, bounds[0].spec
    cases = [case for case in cases if check == "forward" or not REGIMES[case.regime].non_finite]
    site.oracle.prepare(spec, [case for case in cases if not _lack(site, bounds[0], case)], site.seed)
    for case in cases:
        for bound in (bound for bound in bounds if bound.applies(case)):
            yield from ((case, row) for row in _rows(site, bound, case))


def _lack(site: Site, bound: Bound, case: Case) -> str | None:
    check, backend = site.item.check, bound.backend
    if reason := bound.lack(case, check, bound.binding.variant):
        return reason
    if check not in site.worker.abilities.routes:
        return f"the backend has no {check}"
    derives = not backend.is_arrays or (
        backend.merged("options").get("autodiff") and not bound.binding.model.buffers
    )
    return None if derives or check in bound.codes else f"the binding has no {check}"


def _rows(site: Site, bound: Bound, case: Case) -> Iterator[Row]:
    check, variant = site.item.check, bound.binding.variant
    if reason := _lack(site, bound, case):
        yield site.row(case, variant, "unsupported", reason)
        return
    try:
        expected = site.oracle.expected(bound.spec, case, site.seed)
    except InputError as error:
        yield site.row(case, variant, "spec_error", str(error))
        return
    if not expected.targets["forward"]:
        yield site.row(case, variant, "inconclusive", "these values are outside the definition's domain")
    elif check in expected.targets:
        for job in jobs_of(bound, case, check, site.worker.abilities, expected.call.variables):
            yield run_job(site, job, expected)


def run_job(site: Site, job: Job, expected: Expected) -> Row:
    bound, case = job.bound, job.case
    if job.variant != bound.binding.variant and (reason := bound.lack(case, job.check, job.variant)):
        return site.row(case, job.variant, "unsupported", reason)
    if site.is_halted:
        return site.halted_row(case, job.variant)
    row = site.row(case, job.variant, "not_run")
    row.composed = bound.is_composed(case) or None
    request = job.request(expected, site.seed)
    reply = site.worker.ask(request, deviations.patience(row, bound.spec, case, site.known))
    comparison = None
    if found := verdicts.without_results(row, reply, bound, case):
        row = found
    else:
        comparison = compare(job.targets(expected), reply["results"], missing_is_zero=job.check != "forward")
        row = verdicts.compared(row, comparison, reply["changed"])
        row.layout_reached = reply["reached"]
    if row.status != "fail":
        return row
    cause = likely_cause(
        job,
        expected,
        reply,
        comparison,
        lambda changes: site.worker.ask(request | dict(changes)),
        lambda: site.oracle.expected(bound.spec, case, site.seed, narrow_accumulator=True),
    )
    return replace(row, cause=cause)
