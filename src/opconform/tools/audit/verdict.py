"""The audit of one spec."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from opconform.cases import sizes
from opconform.cases.regimes import REGIMES
from opconform.checks import Quantity
from opconform.ids import Case, spell
from opconform.runner.items import Runner
from opconform.spec.op import Spec
from opconform.tools.audit.equivalence import Probes, without_ranges
from opconform.tools.audit.mutants import TELLING, Mutant, derive
from opconform.tools.audit.trials import Trials
from opconform.tools.audit.weakness import weaknesses

BACKEND = str(Path(__file__).parent / "backend" / "backend.yaml")


@dataclass
class Audit:
    op: str
    caught: list[Mutant] = field(default_factory=list)
    equivalent: list[Mutant] = field(default_factory=list)
    # Each with a case like the one where it differs from the control.
    survivors: dict[Mutant, Case] = field(default_factory=dict)
    false_alarms: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    # By quantity and dtype, without the narrow ones; None where no scaling is caught.
    smallest: dict[str, dict[str, float | None]] = field(default_factory=dict)

    @property
    def is_sound(self) -> bool:
        return not self.survivors and not self.false_alarms


def audit(runner: Runner, spec: Spec) -> Audit:
    trials, found = Trials(runner.site(*runner.plan.backends), spec), Audit(spec.op)
    cases = sorted(runner.plan.cases(spec), key=lambda case: _unlikeliness(spec, case))
    plain = [case for case in cases if _is_plain(spec, case)] or cases[:1]
    expected = {case: trials.expected(case) for case in plain}
    for case in plain:
        for quantity in expected[case].targets if not case.settings else ["forward"]:
            trials.control(case, Quantity(quantity))
    inside, outside = Probes(trials, spec, plain), Probes(trials, without_ranges(spec), plain)
    has_ranges = any(declared.range and declared.is_float for declared in spec.model.inputs.values())
    hidden: list[str] = []
    for mutant in derive(spec, list(expected.values()), cases):
        likely = [case for case in cases if mutant.reaches(case)]
        # Equivalent mutants are common, so that is asked before all the cases are spent on one.
        if any(trials.is_caught(mutant, case) for case in likely[:1]):
            found.caught.append(mutant)
            continue
        witness = inside.witness(mutant, likely)
        if (witness or _is_param(mutant)) and any(trials.is_caught(mutant, case) for case in likely[1:]):
            found.caught.append(mutant)
        elif witness:
            found.survivors[mutant] = witness
        else:
            found.equivalent.append(mutant)
            if (
                has_ranges
                and not hidden
                and mutant.kind not in ("precision", *TELLING)
                and outside.witness(mutant, likely)
            ):
                hidden.append(f"the inputs' ranges hide a fault that shows outside them ({mutant})")
    for quantity in (Quantity.FORWARD, Quantity.BACKWARD):
        fine = [case for case in reversed(plain) if case.dtype in ("float64", "float32")]
        if first := {case.dtype: case for case in fine if expected[case].targets.get(quantity)}:
            dtypes = [dtype for dtype in spec.model.dtypes if dtype in first]
            found.smallest[quantity] = {d: _smallest(trials, first[d], quantity) for d in dtypes}
    found.warnings = [*_idle(spec, found.equivalent), *hidden, *weaknesses(spec, expected)]
    found.false_alarms = trials.false_alarms()
    return found


def _is_param(mutant: Mutant) -> bool:
    return mutant.kind == "param" and mutant.quantity == "forward"


def _is_plain(spec: Spec, case: Case) -> bool:
    is_dense = (case.layout, case.gy_layout) == ("c", "c")
    is_literal = bool(case.settings.keys() - spec.defaults.keys())
    is_listed = all(value in spec.values(n) for n, value in case.settings.items() if n in spec.defaults)
    return case.regime == "normal" and is_dense and is_listed and not case.mixed and not is_literal


def _unlikeliness(spec: Spec, case: Case) -> tuple[object, ...]:
    """Small, moderate cases in a fine dtype catch most, and cost least."""
    return (
        not REGIMES[case.regime].tame,
        case.dtype not in ("float64", "float32"),
        bool(case.settings) and sizes.is_long(spec, case.settings),
        case.regime != "normal" or (case.layout, case.gy_layout) != ("c", "c"),
        len(case.settings),
        case.dtype != spec.trial_dtype,
    )


def _idle(spec: Spec, equivalent: Sequence[Mutant]) -> Iterator[str]:
    for mutant in filter(_is_param, equivalent):
        default = spell(spec.defaults[mutant.source])
        yield f"param {mutant.source} has no effect: {mutant.value} gives what {default} gives"


def _smallest(trials: Trials, case: Case, quantity: Quantity) -> float | None:
    """The first of 1, 2, 5, 10, ... that is caught, counting up from just under the tightest tolerance."""
    with np.errstate(all="ignore"):
        targets = [t for t in trials.expected(case).targets[quantity].values() if t.value.dtype.kind == "f"]
        tightest = min(
            (np.fmin.reduce(t.tolerance / np.abs(t.value), None, initial=np.inf) for t in targets),
            default=np.inf,
        )
    if not tightest < 10:
        return None
    start = math.floor(math.log10(max(tightest, 1e-17))) - 1
    ladder = (float(f"{digit}e{power}") for power in range(start, 2) for digit in (1, 2, 5))
    errors = (error for error in ladder if error > 0.8 * tightest)
    return next((e for e in errors if trials.is_caught(Mutant("scaled", quantity, error=e), case)), None)


def describe(found: Audit, verbose: bool) -> Iterator[str]:
    caught, equivalent, survived = counts = len(found.caught), len(found.equivalent), len(found.survivors)
    yield f"{found.op}: {sum(counts)} mutants: {caught} caught, {equivalent} equivalent, {survived} survived"
    for quantity, errors in found.smallest.items():
        listed = ", ".join(f"{dtype} {'none' if e is None else f'{e:.0e}'}" for dtype, e in errors.items())
        yield f"  smallest relative error caught in {quantity}: {listed}"
    yield from (f"  the control fails: {alarm}" for alarm in found.false_alarms)
    yield from (
        f"  survivor: {mutant} (it differs on inputs like {c.id})" for mutant, c in found.survivors.items()
    )
    yield from (f"  warning: {warning}" for warning in found.warnings)
    if verbose:
        yield from (f"  caught: {mutant}" for mutant in found.caught)
        yield from (f"  equivalent: {mutant}" for mutant in found.equivalent)
