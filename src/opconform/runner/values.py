"""The checks of values and derivatives."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

from opconform.cases.regimes import REGIMES
from opconform.checks import Check, Variant
from opconform.errors import InputError
from opconform.ids import Case
from opconform.oracle.targets import Expected
from opconform.report.text import tensor_in_words
from opconform.results import VERDICTS
from opconform.runner import deviations
from opconform.runner.causes import likely_cause
from opconform.runner.compare import compare
from opconform.runner.experiments import Failure
from opconform.runner.freedom import as_kernel_has_it
from opconform.runner.jobs import Job, variants_of
from opconform.runner.site import HALTED, Site
from opconform.runner.support import Bound
from opconform.runner.verdicts import Verdict, compared, without_call, without_results, without_targets
from opconform.worker.messages import Computed, Crashed, Reply, Request


@dataclass(frozen=True)
class _UnderWay:
    job: Job
    expected: Expected
    request: Request
    wait: Callable[[], Reply]

    def verdict(self, site: Site) -> Verdict:
        job, reply, targets = self.job, self.wait(), self.job.targets(self.expected)
        if isinstance(reply, Computed):
            in_words = partial(tensor_in_words, job.check)
            comparison = compare(targets, reply.results, job.check is not Check.FORWARD, in_words)
            row = compared(job, comparison, reply)
        else:
            comparison, row = None, without_results(job, reply)
            if row.symptom:
                row.elements = sum(target.value.size for target in targets.values())
        row.composed = job.bound.is_composed(job.case) or None
        if row.status == "fail" and site.finds_causes:
            row.cause = likely_cause(Failure(site, job, self.expected, self.request, reply, comparison))
        graded = comparison.graded if comparison else ()
        return Verdict(job, row, self.request, targets, reply, graded, self.expected.operands)


def check_values(
    site: Site, bounds: Sequence[Bound], check: Check, cases: Sequence[Case]
) -> Iterator[Verdict]:
    verdicts = _of_each_call(site, bounds, check, cases)
    # A case that was asked for by name always has its row.
    return verdicts if site.options.cases or check is Check.FORWARD else _missing_once(verdicts)


def _missing_once(verdicts: Iterable[Verdict]) -> Iterator[Verdict]:
    """One `unsupported` row for a binding that lacks the derivative in every case.

    Every call is still made, since other params may lead to a rule that exists, or to a fault.
    """
    held: defaultdict[str, list[Verdict]] = defaultdict(list)
    judged: set[str] = set()
    for verdict in verdicts:
        binding = verdict.job.variant.binding
        if verdict.row.status in VERDICTS:
            judged.add(binding)
            yield from held.pop(binding, ())
        if verdict.row.status == "unsupported" and binding not in judged:
            held[binding].append(verdict)
        else:
            yield verdict
    for unsupported in held.values():
        missing = next((verdict for verdict in unsupported if verdict.lacks_derivative), None)
        yield from [missing] if missing else unsupported


def _of_each_call(
    site: Site, bounds: Sequence[Bound], check: Check, cases: Sequence[Case]
) -> Iterator[Verdict]:
    spec, options = bounds[0].spec, site.options
    mains = [
        Job(bound, case, check, Variant(bound.binding.variant))
        for case in cases
        if check.quantity.order <= REGIMES[case.regime].order
        for bound in bounds
        if bound.applies(case)
    ]
    runnable = [job.case for job in mains if job.bound is bounds[0] and not _lack(site, job)]
    site.oracle.prepare(spec, runnable, options.seed, options.order, bounds[0].precision)
    # While the backend makes one call, the last is judged and the next is prepared.
    last: _UnderWay | None = None
    for step in (step for main in mains for step in _steps(site, main)):
        # A crash is counted before the next call, which it may halt.
        if last and (isinstance(step, Verdict) or isinstance(last.wait(), Crashed)):
            yield last.verdict(site)
            last = None
        if isinstance(step, Verdict):
            yield step
        elif site.is_halted(spec):
            yield without_call(step[0], "not_run", HALTED)
        else:
            job, _, request = step
            started = _UnderWay(
                *step, site.executor.submit(request, deviations.patience(site.known(spec), job))
            )
            if last:
                yield last.verdict(site)
            last = started
    if last:
        yield last.verdict(site)


def lacks_check(site: Site, bound: Bound, check: Check) -> str | None:
    """Why a binding does not offer a check, on any case."""
    backend = bound.backend
    if check not in site.executor.abilities.routes:
        return f"the backend has no {check}"
    if check in bound.codes or not backend.is_arrays:
        return None
    derives = backend.merged("options").get("autodiff") and not bound.binding.model.buffers
    return None if derives else f"the binding has no {check}"


def _lack(site: Site, job: Job) -> str | None:
    return job.lack or lacks_check(site, job.bound, job.check)


def _steps(site: Site, main: Job) -> Iterator[Verdict | tuple[Job, Expected, Request]]:
    """For each of a binding's rows on a case: its verdict, or the call that will decide it."""
    if reason := _lack(site, main):
        yield without_call(main, "unsupported", reason)
        return
    try:
        expected = site.expected(main.bound.spec, main.case, main.bound.precision)
    except InputError as error:
        yield without_targets(main, error)
        return
    if expected.is_outside_domain:
        yield without_call(main, "inconclusive", "these values are outside the definition's domain")
    elif main.check in expected.targets:
        variants = variants_of(main, site.executor.abilities, expected.operands)
        for job in (replace(main, variant=variant) for variant in variants if site.wants(variant)):
            if job.variant != main.variant and (reason := job.lack):
                yield without_call(job, "unsupported", reason)
            else:
                yield _call(site, job, expected)


def _call(site: Site, job: Job, expected: Expected) -> Verdict | tuple[Job, Expected, Request]:
    try:
        own = as_kernel_has_it(site, job, expected) if job.bound.spec.model.canonical else expected
    except InputError as error:
        return without_targets(job, error)
    return job, own, job.request(own, site.options.seed, site.measure)
