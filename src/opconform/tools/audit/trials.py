"""Putting one mutant on one case, through the worker."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from opconform.errors import InputError
from opconform.ids import Case
from opconform.oracle.expected import Expected
from opconform.results import FAILURES, Row
from opconform.runner.items import Runner
from opconform.runner.jobs import FORWARD_OVER_FORWARD, Job, jobs_of
from opconform.runner.plan import Item
from opconform.runner.site import Site
from opconform.runner.support import Bound
from opconform.runner.values import run_job
from opconform.spec.binding import Binding, RouteModel
from opconform.spec.op import Spec
from opconform.tools.audit.mutants import Mutant

_ROUTE = RouteModel(forward="None", mixed=True, forward_over_forward=True)


@dataclass(frozen=True, eq=False)
class _Mutated(Bound):
    """It has no code: the request names the spec and the fault."""

    mutant: Mutant

    def settings(self, params: Mapping[str, Any]) -> dict[str, Any]:
        own = {name: value for name, value in params.items() if name in self.spec.defaults}
        return {"spec": str(self.spec.document.path), "params": own, "mutant": vars(self.mutant)}

    def lack(self, case: Case, check: str, variant: str) -> str | None:
        return None


@dataclass
class Trials:
    runner: Runner
    spec: Spec
    # The twin's row for each job that it was given.
    twins: dict[tuple[Case, str, bool], Row] = field(default_factory=dict)

    def site(self, quantity: str) -> Site:
        check: Any = "jvp" if quantity == FORWARD_OVER_FORWARD else quantity
        return self.runner.site(Item(self.spec.op, next(iter(self.runner.plan.backends)), check))

    def expected(self, case: Case) -> Expected:
        return self.runner.oracle.expected(self.spec, case, self.runner.plan.options.seed)

    def job(self, mutant: Mutant, case: Case) -> Job:
        site = self.site(mutant.quantity)
        bound = _Mutated(self.spec, site.worker.backend, Binding("", _ROUTE, self.spec.document, ()), mutant)
        route = mutant.quantity if mutant.quantity != site.item.check else ""
        return Job(bound, case, site.item.check, route, second_call=mutant.kind == "stale")

    def is_caught(self, mutant: Mutant, case: Case) -> bool:
        """By a job that a run would make, and that the twin passes."""
        site, job = self.site(mutant.quantity), self.job(mutant, case)
        if not mutant.reaches(case) or job not in jobs_of(
            job.bound, case, job.check, site.worker.abilities, []
        ):
            return False
        expected = self.expected(case)
        targets = expected.targets.get(mutant.quantity)
        if not targets or mutant.tensor not in ("", *targets):
            return False
        if mutant.kind == "overwrites" and mutant.source not in ("gy", *expected.call.arrays):
            return False
        if run_job(site, job, expected).status not in FAILURES:
            return False
        return self.twin(case, mutant.quantity, job.second_call).status not in FAILURES

    def twin(self, case: Case, quantity: str, second_call: bool = False) -> Row:
        key = case, quantity, second_call
        if key not in self.twins:
            plain = self.job(Mutant(quantity=quantity), case)
            job = Job(plain.bound, case, plain.check, plain.route, second_call=second_call)
            row = self.twins[key] = run_job(self.site(quantity), job, self.expected(case))
            if row.status == "spec_error":
                raise InputError(str(row.message))
        return self.twins[key]
