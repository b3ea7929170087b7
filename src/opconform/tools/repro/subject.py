"""Choosing the row to reproduce, by running its case."""

from collections.abc import Iterable, Iterator

from opconform.errors import InputError
from opconform.ids import Case
from opconform.results import FAILURES, Row
from opconform.runner.invalid import invalid_request
from opconform.runner.items import Runner
from opconform.runner.jobs import Job, jobs_of
from opconform.runner.plan import Item
from opconform.runner.support import Bound
from opconform.tools.repro.script import Subject


def rows_of(runner: Runner) -> Iterator[Row]:
    """Lazily, so that the checks after a failing one do not run."""
    return (row for item in runner.plan.items for row in runner.run(item).rows)


def choose(rows: Iterable[Row], variant: str | None) -> Row:
    """The first that fails; else the first known one; else the first that ran."""
    seen, chosen = [], []
    for row in rows:
        if row.status in ("unavailable", "spec_error"):
            raise InputError(f"{row.backend}, {row.op}: {row.message}")
        seen.append(row)
        if variant in (None, row.variant) and row.check != "identity":
            if row.status in FAILURES:
                return row
            chosen.append(row)
    for status in ("known", "pass"):
        if found := next((row for row in chosen if row.status == status), None):
            return found
    if chosen:
        raise InputError(f"{chosen[0].check} is {chosen[0].status} here: {chosen[0].message}")
    if seen and all(row.check == "identity" for row in seen):
        raise InputError("an identity has no script; reproduce the check `forward` of the ops that it calls")
    if seen:
        names = ", ".join(repr(name) for name in dict.fromkeys(row.variant for row in seen))
        raise InputError(f"--variant {variant}: this case has only {names}")
    raise InputError("this case has no row for that check")


def subject_of(runner: Runner, case: Case, row: Row) -> Subject:
    site = runner.site(Item(row.op, row.backend, row.check))
    spec, backend, abilities = runner.plan.specs[row.op], site.worker.backend, site.worker.abilities
    expected = site.oracle.expected(spec, case, site.seed)
    context = abilities.versions, site.worker.call_timeout
    for bound in (Bound(spec, backend, binding) for binding in backend.bindings(spec)):
        if row.check != "invalid":
            for job in jobs_of(bound, case, row.check, abilities, expected.call.variables):
                if job.variant == row.variant:
                    return Subject(
                        backend, row, job.request(expected, site.seed), job.targets(expected), *context
                    )
            continue
        for name in spec.model.invalid:
            if "+".join(filter(None, [bound.binding.variant, name])) == row.variant:
                twin = Job(bound, case, "forward")
                request = twin.request(expected, site.seed)
                if (row.message or "").startswith("the valid twin"):
                    return Subject(backend, row, request, twin.targets(expected), *context)
                return Subject(
                    backend, row, invalid_request(bound, case, name, expected, request), None, *context
                )
    raise AssertionError(f"no call makes the row {row.key}")
