"""Putting one mutant on one case, through the worker."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from opconform.checks import FORMS, FORWARD_OVER_FORWARD, MAIN, Check, Quantity, Route, Variant
from opconform.errors import InputError
from opconform.ids import Case
from opconform.oracle.targets import Expected
from opconform.results import FAILURES, Row
from opconform.runner.jobs import Job
from opconform.runner.judge import judge
from opconform.runner.site import Site
from opconform.runner.support import Bound
from opconform.spec.binding import Binding, RouteModel
from opconform.spec.op import Spec
from opconform.tools.audit.mutants import Mutant

_BINDING = RouteModel(forward="None", mixed=True, forward_over_forward=True, forms=list(FORMS))


@dataclass(frozen=True, eq=False)
class _Mutated(Bound):
    """It has no code: the request names the spec and the fault."""

    mutant: Mutant

    def settings(self, params: Mapping[str, Any]) -> dict[str, Any]:
        own = {name: value for name, value in params.items() if name in self.spec.defaults}
        return {"spec": str(self.spec.document.path), "params": own, "mutant": self.mutant}

    def lack(self, case: Case, check: Check, variant: Variant) -> str | None:
        return None


@dataclass
class Trials:
    site: Site
    spec: Spec
    # What the kernel claims.
    computes_in: str | None = None
    # The control's row for each call that it was given.
    controls: dict[tuple[Case, Quantity, bool], Row | None] = field(default_factory=dict)

    def expected(self, case: Case) -> Expected:
        return self.site.expected(self.spec, case, self.job(Mutant(), case).bound.precision)

    def job(self, mutant: Mutant, case: Case, second_call: bool = False) -> Job:
        model = _BINDING.model_copy(update={"computes_in": self.computes_in})
        binding = Binding("", model, self.spec.document, ())
        route = FORWARD_OVER_FORWARD if mutant.quantity is Quantity.FORWARD_OVER_FORWARD else MAIN
        route = Route(mutant.source) if mutant.kind == "form" else route
        bound = _Mutated(self.spec, self.site.executor.backend, binding, mutant)
        return Job(bound, case, mutant.quantity.check, Variant(route=route, second_call=second_call))

    def is_caught(self, mutant: Mutant, case: Case) -> bool:
        """By a call that a run would make, and that the control passes."""
        expected, second_call = self.expected(case), mutant.kind == "stale"
        if not mutant.reaches(case) or mutant.tensor not in ("", *expected.targets.get(mutant.quantity, ())):
            return False
        if mutant.kind == "overwrites" and mutant.source not in ("gy", *expected.operands.arrays):
            return False
        row = self.row(mutant, case, second_call)
        return _fails(row) and not _fails(self.control(case, mutant.quantity, second_call))

    def control(self, case: Case, quantity: Quantity, second_call: bool = False) -> Row | None:
        if (key := (case, quantity, second_call)) not in self.controls:
            row = self.controls[key] = self.row(Mutant(quantity=quantity), case, second_call)
            if row and row.status == "spec_error":
                raise InputError(str(row.message))
        return self.controls[key]

    def false_alarms(self) -> list[str]:
        claim = f" with computes_in {self.computes_in}" if self.computes_in else ""
        return [
            f"{row.case} {quantity}{claim}: {row.message}"
            for (_, quantity, _), row in self.controls.items()
            if row and row.status in FAILURES
        ]

    def row(self, mutant: Mutant, case: Case, second_call: bool = False) -> Row | None:
        job = self.job(mutant, case, second_call)
        site = replace(self.site, wants=job.variant.__eq__, finds_causes=False)
        return next((verdict.row for verdict in judge(site, [job.bound], job.check, [job.case])), None)


def _fails(row: Row | None) -> bool:
    return row is not None and row.status in FAILURES
