"""Where one item runs: its worker, its oracle, and its count of crashes."""

from collections import Counter
from dataclasses import dataclass

from opconform.backends.worker import Worker
from opconform.ids import Case
from opconform.oracle.cache import Oracle
from opconform.results import Row, Status
from opconform.runner import deviations
from opconform.runner.plan import Item, Plan
from opconform.spec.known import Deviation
from opconform.spec.op import Spec

# Each crash costs a start-up, and each hang a time-out.
MAX_CRASHES = 3


@dataclass(frozen=True)
class Site:
    plan: Plan
    item: Item
    worker: Worker
    oracle: Oracle
    # Unexplained crashes on valid cases, by (op, backend).
    crashes: Counter[tuple[str, str]]

    @property
    def seed(self) -> int:
        return self.plan.options.seed

    def known(self, spec: Spec) -> list[Deviation]:
        """Raises Unavailable."""
        return deviations.of_backend(self.worker.backend, self.worker.abilities.version, spec)

    @property
    def is_halted(self) -> bool:
        return self.crashes[self.item.op, self.item.backend] >= MAX_CRASHES

    def row(self, case: Case | None, variant: str, status: Status, message: str | None = None) -> Row:
        return row_of(self.item, case, variant, status, message)

    def halted_row(self, case: Case, variant: str) -> Row:
        return self.row(case, variant, "not_run", f"this op has crashed the backend {MAX_CRASHES} times")


def row_of(item: Item, case: Case | None, variant: str, status: Status, message: str | None = None) -> Row:
    name, dtype = (case.id, case.dtype) if case else ("", "")
    return Row(item.op, item.backend, item.check, variant, name, dtype, status, message=message)
