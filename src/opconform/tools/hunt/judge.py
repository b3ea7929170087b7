"""Whether a case fails in a way that no known deviation explains."""

import time
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from opconform.ids import Case
from opconform.oracle.cache import Oracle
from opconform.oracle.expected import Expected, expect
from opconform.results import FAILURES, Check, Row
from opconform.runner import deviations
from opconform.runner.items import Runner
from opconform.runner.plan import Item
from opconform.runner.support import Bound
from opconform.runner.values import check_values
from opconform.spec.known import Deviation
from opconform.spec.op import Spec


class TimeIsUp(BaseException):
    """Not an Exception, which Hypothesis would take for a failure of the test."""


@dataclass
class _Forgetful(Oracle):
    """A hunt's cases never come again, so they stay out of the cache on disk."""

    order: int = 2
    _latest: tuple[object, Expected] | None = None

    def expected(self, spec: Spec, case: Case, seed: int, narrow_accumulator: bool = False) -> Expected:
        if narrow_accumulator:
            return expect(spec, case, seed, self.order, narrow_accumulator)
        if not self._latest or self._latest[0] != (case, self.order):
            self._latest = (case, self.order), expect(spec, case, seed, self.order)
        return self._latest[1]

    def prepare(self, spec: Spec, cases: Sequence[Case], seed: int) -> None:
        pass


@dataclass
class Judge:
    runner: Runner
    bounds: list[Bound]
    known: list[Deviation]
    deadline: float = 0.0
    statuses: Counter[str] = field(default_factory=Counter)
    # The latest reason for each status that is no verdict.
    reasons: dict[str, str] = field(default_factory=dict)
    _oracle: _Forgetful = field(default_factory=_Forgetful)

    def failure(self, case: Case, checks: Sequence[Check], bounds: Sequence[Bound] = ()) -> Row | None:
        spec, backend = self.bounds[0].spec, self.bounds[0].backend
        # Without derivatives the oracle is several times faster.
        self._oracle.order = 0 if list(checks) == ["forward"] else 2
        for check in checks:
            if time.monotonic() > self.deadline:
                raise TimeIsUp
            site = replace(self.runner.site(Item(spec.op, backend.name, check)), oracle=self._oracle)
            for _, row in check_values(site, list(bounds or self.bounds), [case]):
                self._apply_known(row, spec, case)
                self.statuses[row.status] += 1
                self.reasons[row.status] = row.message or ""
                if row.status in FAILURES:
                    return row
                if row.status == "spec_error":
                    return None
        return None

    def _apply_known(self, row: Row, spec: Spec, case: Case) -> None:
        """Literal values belong to no regime, so any regime that an entry names may stand for them."""
        regimes = [case.regime]
        if case.settings.keys() & spec.model.inputs.keys():
            regimes += [name for d in self.known for match in d.model.match for name in match.regime]
        for regime in dict.fromkeys(regimes):
            if row.status in FAILURES:
                deviations.apply(row, spec, replace(case, regime=regime), self.known, {})
