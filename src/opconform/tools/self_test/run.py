"""All the probes of a backend, and the text that reports them."""

import itertools
import textwrap
from collections.abc import Iterator, Sequence

from opconform.backends.executor import Executor
from opconform.tools.self_test import tensors
from opconform.tools.self_test.derivatives import derivatives
from opconform.tools.self_test.probe import Outcome, outcome_of


def outcomes_of(executor: Executor) -> list[Outcome]:
    """Stops if the round trips fail, since every other probe reads its results that way."""
    backend = executor.backend
    found = [outcome_of(probe, executor) for probe in tensors.round_trips(backend)]
    if any(outcome.status == "fail" for outcome in found):
        return found
    probes = (
        *tensors.dtypes(backend),
        *tensors.strides(backend),
        *tensors.calls(backend),
        *derivatives(backend, executor.abilities),
    )
    return found + [outcome_of(probe, executor) for probe in probes]


def lines_of(outcomes: Sequence[Outcome]) -> Iterator[str]:
    width = max(len(outcome.probe.part) for outcome in outcomes)
    for part, group in itertools.groupby(outcomes, lambda outcome: outcome.probe.part):
        found = list(group)
        passed, failed = ([x for x in found if x.status == status] for status in ("ok", "fail"))
        status = "FAIL" if failed else "ok" if passed else "-"
        names = ", ".join(x.probe.name + f" ({x.message})" * bool(x.message) for x in passed)
        yield f"{status:<4}  {part:<{width}}  {'' if failed else names}".rstrip()
        for x in found:
            if x.status != "ok":
                said = f"{x.probe.name}: {'unsupported: ' * (x.status == 'unsupported')}{x.message}"
                yield textwrap.indent(said, " " * 8)
        yield from (f"        The rule: {rule}." for rule in dict.fromkeys(x.probe.rule for x in failed))
    if outcomes[-1].probe.part == outcomes[0].probe.part:
        yield "The other parts were not run, since they rest on the round trip."
