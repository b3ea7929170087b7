"""Choosing the row to reproduce, by running its case."""

from collections.abc import Iterable, Iterator

from opconform.backends.environments import Unavailable
from opconform.checks import Check
from opconform.errors import InputError
from opconform.results import FAILURES
from opconform.runner.items import Runner
from opconform.runner.judge import judge
from opconform.runner.support import bounds_of
from opconform.runner.verdicts import Verdict


def verdicts_of(runner: Runner) -> Iterator[Verdict]:
    """Lazily, so that the checks after a failing one do not run."""
    plan = runner.plan
    for item in plan.items:
        spec = plan.specs[item.op]
        if not (bounds := bounds_of(spec, plan.backends[item.backend])):
            raise InputError(f"{item.check} is unsupported here: no binding")
        try:
            yield from judge(runner.site(item.backend), bounds, item.check, plan.cases(spec))
        except Unavailable as error:
            raise InputError(f"{item.backend}, {item.op}: {error}") from None


def choose(verdicts: Iterable[Verdict], variant: str | None) -> Verdict:
    """The first that fails; else the first known one; else the first that ran."""
    seen, chosen = [], []
    for verdict in verdicts:
        seen.append(row := verdict.row)
        if row.status == "spec_error":
            raise InputError(f"{row.backend}, {row.op}: {row.message}")
        if variant in (None, row.variant) and row.check is not Check.IDENTITY:
            if row.status in FAILURES:
                return verdict
            chosen.append(verdict)
    for status in ("known", "pass"):
        if found := next((verdict for verdict in chosen if verdict.row.status == status), None):
            return found
    if chosen:
        raise InputError(f"{chosen[0].row.check} is {chosen[0].row.status} here: {chosen[0].row.message}")
    if seen and all(row.check is Check.IDENTITY for row in seen):
        raise InputError("an identity has no script; reproduce the check `forward` of the ops that it calls")
    if seen:
        names = ", ".join(repr(name) for name in dict.fromkeys(row.variant for row in seen))
        raise InputError(f"--variant {variant}: this case has only {names}")
    raise InputError("this case has no row for that check")
