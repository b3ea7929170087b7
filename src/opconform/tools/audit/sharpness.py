"""How small an error a spec's cases catch in the narrow dtypes, and whether they let a lost gradient pass."""

import bisect
import itertools
import math
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from opconform.cases.grid import grid_of
from opconform.checks import Quantity
from opconform.dtypes import ACCUMULATOR, DTYPES
from opconform.ids import Case
from opconform.oracle.cache import Oracle
from opconform.runner.items import Runner
from opconform.spec.op import Spec
from opconform.tools.audit.mutants import Mutant
from opconform.tools.audit.trials import Trials
from opconform.tools.audit.widths import settings_by_size

QUANTITIES = (Quantity.FORWARD, Quantity.BACKWARD)
# What the kernel declares as `computes_in`.
CLAIMS = (None, ACCUMULATOR.name)
# In units of u. Less than the first is lost when the result is rounded.
_LADDER = (0.5, 1, 1.5, 2, 2.5, 3, 3.5, 4, 5, 6, 7, 8, *(n << k for k in range(8) for n in (12, 16)))


@dataclass(frozen=True)
class Setup:
    dtype: str
    computes_in: str | None
    quantity: Quantity


@dataclass(frozen=True)
class Measured:
    """The smallest scale error that was caught in a case's least sharp tensor."""

    # In units of u; inf if twice the right values pass.
    caught: float
    # The tensor's resolution, in units of u.
    claimed: float
    case: Case
    tensor: str


@dataclass
class Sharpness:
    op: str
    # By setup and then size.
    errors: dict[Setup, dict[str, Measured]] = field(default_factory=dict)
    # The rows that were given a zero or missing gradient, by status.
    planted: Counter[str] = field(default_factory=Counter)
    # Gradients that were left alone: not zero, but too small for their dtype to tell from it.
    negligible: int = 0
    escapes: list[tuple[Mutant, Case]] = field(default_factory=list)
    false_alarms: list[str] = field(default_factory=list)

    @property
    def is_sound(self) -> bool:
        return not self.escapes and not self.false_alarms


def measure(runner: Runner, spec: Spec, max_width: int | None = None) -> Sharpness:
    site, found, grid = runner.site(*runner.plan.backends), Sharpness(spec.op), grid_of(spec)
    site = replace(site, options=replace(site.options, checks=tuple(q.check for q in QUANTITIES)))
    dtypes = [name for name in spec.model.dtypes if DTYPES[name].is_narrow]
    by_size = settings_by_size(spec, max_width) if dtypes else {}
    for dtype, claim in itertools.product(dtypes, CLAIMS):
        # The wide cases would crowd the cache, and no run needs them.
        trials = Trials(replace(site, oracle=Oracle(None)), spec, claim)
        for (size, choices), quantity in itertools.product(by_size.items(), QUANTITIES):
            cases = filter(grid.allows, (grid.case(settings, dtype) for settings in choices))
            if each := [one for case in cases if (one := _smallest(trials, case, quantity))]:
                by_setup = found.errors.setdefault(Setup(dtype, claim, quantity), {})
                by_setup[size] = max(each, key=lambda one: one.caught)
        found.false_alarms += trials.false_alarms()
    trials = Trials(site, spec)
    for case in filter(_is_narrow, runner.plan.cases(spec)):
        _lose_gradients(trials, case, found)
    found.false_alarms = list(dict.fromkeys([*found.false_alarms, *trials.false_alarms()]))
    return found


def _is_narrow(case: Case) -> bool:
    return any(DTYPES[dtype].is_narrow for dtype in (case.dtype, *case.mixed.values()))


def _smallest(trials: Trials, case: Case, quantity: Quantity) -> Measured | None:
    """Walks the ladder from the claimed resolution, down while the error is caught or up until it is."""
    u, targets = DTYPES[case.dtype].u, trials.expected(case).targets.get(quantity, {})
    claims = {name: t.resolution / u for name, t in targets.items() if t.resolution is not None}
    if not claims:
        return None
    tensor = max(claims, key=claims.__getitem__)

    def is_caught(rung: float) -> bool:
        return trials.is_caught(Mutant("scaled", quantity, tensor, error=rung * u), case)

    ladder = [rung for rung in _LADDER if rung * u <= 1]
    start = min(bisect.bisect_left(ladder, claims[tensor]), len(ladder) - 1)
    if is_caught(ladder[start]):
        caught = min(itertools.takewhile(is_caught, reversed(ladder[:start])), default=ladder[start])
    else:
        caught = next(filter(is_caught, ladder[start + 1 :]), math.inf)
    return Measured(caught, claims[tensor], case, tensor)


def _lose_gradients(trials: Trials, case: Case, found: Sharpness) -> None:
    targets = trials.expected(case).targets.get(Quantity.BACKWARD, {})
    found.negligible += sum(t.is_negligible and bool(t.value.any()) for t in targets.values())
    for mutant in _losses([name for name, t in targets.items() if t.value.any() and not t.is_negligible]):
        trials.control(case, Quantity.BACKWARD)
        if row := trials.row(mutant, case):
            found.planted[row.status] += 1
            found.escapes += [(mutant, case)] * (row.status == "pass")


def _losses(tensors: list[str]) -> Iterator[Mutant]:
    return (Mutant(kind, Quantity.BACKWARD, name) for name in tensors for kind in ("zeros", "missing"))
