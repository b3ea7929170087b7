"""The audit of known deviations: a second, gross fault behind each entry must fail the run."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import partial

from opconform.checks import VALUE_CHECKS, Check, Variant
from opconform.report.text import percent, plural
from opconform.results import FAILURES, Row
from opconform.runner import deviations
from opconform.runner.items import Runner
from opconform.runner.jobs import Job
from opconform.runner.judge import judge
from opconform.runner.plan import Item
from opconform.runner.planted import Fault, absorbing
from opconform.runner.support import bounds_of
from opconform.runner.verdicts import Verdict

# Not 0, since a tensor of one element that is NaN or 0 looks the same whichever fault made it so.
MAX_ABSORBED = 0.02


@dataclass
class Findings:
    """Of one backend, over the rows that its entries match."""

    backend: str
    entries: set[str] = field(default_factory=set)
    # Passing rows that a fault makes wrong, and by entry and fault those of them that turn `known`.
    planted: Counter[Fault] = field(default_factory=Counter)
    absorbed: defaultdict[tuple[str, Fault], list[Row]] = field(default_factory=lambda: defaultdict(list))
    # For each op and fault that makes one of its rows worse, whether some row then fails.
    caught: dict[tuple[str, Fault], bool] = field(default_factory=dict)

    def add(self, verdict: Verdict) -> None:
        row = verdict.row
        if not verdict.alternatives or row.status in FAILURES:
            return
        self.entries.update(each.deviation.id for each in verdict.alternatives)
        for fault in Fault:
            if (found := absorbing(verdict, fault)) is None:
                continue
            self.caught[row.op, fault] = self.caught.get((row.op, fault), False) or not found
            self.planted[fault] += row.status == "pass"
            if found and row.status == "pass":
                self.absorbed[found[0].id, fault].append(row)

    def count(self, fault: Fault) -> int:
        return sum(len(rows) for (_, each), rows in self.absorbed.items() if each is fault)

    @property
    def green(self) -> list[tuple[str, Fault]]:
        return [key for key, is_caught in self.caught.items() if not is_caught]

    @property
    def is_sound(self) -> bool:
        return not self.green and all(self.count(f) <= MAX_ABSORBED * self.planted[f] for f in Fault)


def audit(runner: Runner, backend: str) -> Findings:
    """Raises Unavailable."""
    findings = Findings(backend)
    for item in (item for item in runner.plan.items if item.backend == backend):
        for verdict in _verdicts(runner, item):
            findings.add(verdict)
    return findings


def _verdicts(runner: Runner, item: Item) -> Iterator[Verdict]:
    """Only the calls that an entry covers are made."""
    site, spec = replace(runner.site(item.backend), finds_causes=False), runner.plan.specs[item.op]
    if not any(m.names(spec.op) for d in site.executor.backend.deviations for m in d.model.match):
        return
    known, bounds = site.known(spec), bounds_of(spec, site.executor.backend)
    alternatives = [
        each
        for deviation in known
        for each in deviation.alternatives
        if each.match.names(spec.op) and item.check in (each.match.check or Check)
    ]
    if not alternatives or not bounds:
        return
    cases = runner.plan.cases(spec)
    if item.check not in VALUE_CHECKS:
        yield from judge(site, bounds, item.check, cases)
        return

    def is_covered(job: Job, variant: Variant) -> bool:
        return site.wants(variant) and any(deviations.covering(known, replace(job, variant=variant)))

    for job in (Job(bounds[0], case, item.check, Variant()) for case in cases):
        if any(deviations.takes_case(each, job) for each in alternatives):
            yield from judge(replace(site, wants=partial(is_covered, job)), bounds, item.check, [job.case])


def describe(findings: Findings) -> Iterator[str]:
    if not findings.entries:
        yield f"{findings.backend}: no known deviation matches a row that passes or is known."
        return
    yield f"{findings.backend}: {plural(len(findings.entries), 'known deviation')} audited."
    for (entry, fault), rows in sorted(findings.absorbed.items()):
        variant = f" [{rows[0].variant}]" if rows[0].variant else ""
        yield (
            f"  {entry} absorbs '{fault}' in {plural(len(rows), 'passing row')}, "
            f"such as {rows[0].case} {rows[0].check}{variant}"
        )
    yield from (f"  {op} stays green under '{fault}'" for op, fault in findings.green)
    yield f"  {'Fault':<12}{'Passing rows':>14}{'Turn known':>12}"
    for fault in Fault:
        planted, count = findings.planted[fault], findings.count(fault)
        share = f"  {percent(count / planted)}" if planted else ""
        yield f"  {fault:<12}{planted:>14,}{count:>12,}{share}"
    target = f"at most {percent(MAX_ABSORBED)} turn known, and no op stays green"
    yield f"  Target ({target}): {'met' if findings.is_sound else 'missed'}."
