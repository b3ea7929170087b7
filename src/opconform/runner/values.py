"""The checks of values and derivatives: forward, backward, double_backward and jvp."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from opconform.backends.worker import Reply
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
from opconform.worker import protocol


class _Call:
    """One job on its way through the worker."""

    def __init__(self, site: Site, job: Job, expected: Expected) -> None:
        self.site, self.job, self.expected = site, job, expected
        self.request = job.request(expected, site.seed)
        self.message = protocol.encode(self.request)
        self.blank = site.row(job.case, job.variant, "not_run")
        self.blank.composed = job.bound.is_composed(job.case) or None
        spec = job.bound.spec
        self.patience = deviations.patience(self.blank, spec, job.case, site.known(spec))
        # Empty for a call that is not made.
        self.reply: Callable[[], Reply] = dict

    def start(self) -> None:
        if not self.site.is_halted:
            self.reply = self.site.worker.submit(self.message, self.patience)

    def row(self) -> Row:
        site, job, expected, reply = self.site, self.job, self.expected, self.reply()
        if not reply:
            return site.halted_row(job.case, job.variant)
        row, comparison = verdicts.without_results(self.blank, reply, job.bound, job.case), None
        if row is None:
            comparison = compare(job.targets(expected), reply["results"], job.check != "forward")
            row = verdicts.compared(self.blank, comparison, reply["changed"])
            row.layout_reached = reply["reached"]
        if row.status != "fail":
            return row
        cause = likely_cause(
            job,
            expected,
            reply,
            comparison,
            lambda changes: site.worker.ask(self.request | dict(changes)),
            lambda: site.oracle.expected(job.bound.spec, job.case, site.seed, narrow_accumulator=True),
        )
        return replace(row, cause=cause)


def check_values(site: Site, bounds: list[Bound], cases: list[Case]) -> Iterator[tuple[Case, Row]]:
    check, spec = site.item.check, bounds[0].spec
    cases = [case for case in cases if check == "forward" or not REGIMES[case.regime].non_finite]
    site.oracle.prepare(spec, [case for case in cases if not _lack(site, bounds[0], case)], site.seed)
    steps = (
        (case, step)
        for case in cases
        for bound in bounds
        if bound.applies(case)
        for step in _steps(site, bound, case)
    )
    # While the worker makes one call, the last is judged and the next is prepared.
    running: _Call | None = None
    for case, step in steps:
        # A crash is counted before the next call, which it may halt.
        if running and (isinstance(step, Row) or "crash" in running.reply()):
            yield running.job.case, running.row()
            running = None
        if isinstance(step, Row):
            yield case, step
            continue
        step.start()
        if running:
            yield running.job.case, running.row()
        running = step
    if running:
        yield running.job.case, running.row()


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


def _steps(site: Site, bound: Bound, case: Case) -> Iterator[Row | _Call]:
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
            yield _step(site, job, expected)


def _step(site: Site, job: Job, expected: Expected) -> Row | _Call:
    bound, case = job.bound, job.case
    if job.variant != bound.binding.variant and (reason := bound.lack(case, job.check, job.variant)):
        return site.row(case, job.variant, "unsupported", reason)
    return _Call(site, job, expected)


def run_job(site: Site, job: Job, expected: Expected) -> Row:
    step = _step(site, job, expected)
    if isinstance(step, Row):
        return step
    step.start()
    return step.row()
