"""How small an error a spec's cases catch in the narrow dtypes, and whether they let a lost gradient pass."""

import bisect
import itertools
import math
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from opconform.checks import Quantity
from opconform.dtypes import ACCUMULATOR, DTYPES, is_narrow
from opconform.ids import Case
from opconform.oracle.cache import Oracle
from opconform.runner.items import Runner
from opconform.spec.op import Spec
from opconform.tools.audit.mutants import Mutant
from opconform.tools.audit.trials import Trials
from opconform.tools.audit.widths import cases_by_size

QUANTITIES = (Quantity.FORWARD, Quantity.BACKWARD)
# What the kernel declares as `computes_in`.
CLAIMS = (None, ACCUMULATOR.name)
# In units of u, by claim. Once a size's cases resolve this, its other regimes are not worth their time.
_SHARP_ENOUGH = {None: 3.0, ACCUMULATOR.name: 1.0}
# In units of u. Less than the first is lost when the result is rounded.
_LADDER = (0.5, 1, 1.5, 2, 2.5, 3, 3.5, 4, 5, 6, 7, 8, *(n << k for k in range(8) for n in (12, 16)))


@dataclass(frozen=True)
class Setup:
    dtype: str
    computes_in: str | None
    quantity: Quantity


@dataclass(frozen=True)
class _Claim:
    # In units of u.
    resolution: float
    case: Case
    quantity: Quantity
    tensor: str


@dataclass(frozen=True)
class Measured:
    """The smallest scale error that was caught in an op's least sharp tensor."""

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
    site, found = runner.site(*runner.plan.backends), Sharpness(spec.op)
    site = replace(site, options=replace(site.options, checks=tuple(q.check for q in QUANTITIES)))
    dtypes = [name for name in spec.model.dtypes if is_narrow(name)]
    for dtype, claim in itertools.product(dtypes, CLAIMS):
        # The wide cases would crowd the cache, and no run needs them.
        trials = Trials(replace(site, oracle=Oracle(None)), spec, claim)
        for size, groups in cases_by_size(spec, dtype, max_width).items():
            sharpest = [_sharpest(trials, cases, _SHARP_ENOUGH[claim]) for cases in groups]
            for quantity in QUANTITIES:
                claims = [one for each in sharpest for one in each if one.quantity is quantity]
                if claims:
                    by_setup = found.errors.setdefault(Setup(dtype, claim, quantity), {})
                    by_setup[size] = _smallest(trials, max(claims, key=lambda one: one.resolution))
        found.false_alarms += trials.false_alarms()
    trials = Trials(site, spec)
    for case in filter(_is_narrow, runner.plan.cases(spec)):
        _lose_gradients(trials, case, found)
    found.false_alarms = list(dict.fromkeys([*found.false_alarms, *trials.false_alarms()]))
    return found


def _is_narrow(case: Case) -> bool:
    return any(map(is_narrow, (case.dtype, *case.mixed.values())))


def _sharpest(trials: Trials, cases: list[Case], enough: float) -> list[_Claim]:
    """For each tensor, the case that resolves it best. A run fails if any of its cases does."""
    best: dict[tuple[Quantity, str], _Claim] = {}
    for case in cases:
        targets, u = trials.expected(case).targets, DTYPES[case.dtype].u
        for quantity in QUANTITIES:
            for name, target in targets.get(quantity, {}).items():
                if target.resolution is not None:
                    claim = _Claim(target.resolution / u, case, quantity, name)
                    best[quantity, name] = min(
                        best.get((quantity, name), claim), claim, key=lambda c: c.resolution
                    )
        is_whole = len(best) == sum(
            t.value.dtype.kind == "f" for q in QUANTITIES for t in targets.get(q, {}).values()
        )
        if is_whole and all(claim.resolution <= enough for claim in best.values()):
            break
    return list(best.values())


def _smallest(trials: Trials, claim: _Claim) -> Measured:
    """Walks the ladder from the claimed resolution, down while the error is caught or up until it is."""
    u = DTYPES[claim.case.dtype].u

    def is_caught(rung: float) -> bool:
        return trials.is_caught(Mutant("scaled", claim.quantity, claim.tensor, error=rung * u), claim.case)

    ladder = [rung for rung in _LADDER if rung * u <= 1]
    start = min(bisect.bisect_left(ladder, claim.resolution), len(ladder) - 1)
    if is_caught(ladder[start]):
        caught = min(itertools.takewhile(is_caught, reversed(ladder[:start])), default=ladder[start])
    else:
        caught = next(filter(is_caught, ladder[start + 1 :]), math.inf)
    return Measured(caught, claim.resolution, claim.case, claim.tensor)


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
