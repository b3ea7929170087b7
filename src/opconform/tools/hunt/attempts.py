"""Whether a case fails in a way that no known deviation explains."""

import time
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from opconform.checks import Check
from opconform.ids import Case
from opconform.results import FAILURES
from opconform.runner.judge import judge
from opconform.runner.site import Site
from opconform.runner.support import Bound
from opconform.runner.verdicts import Verdict


class TimeIsUp(BaseException):
    """Not an Exception, which Hypothesis would take for a failure of the test."""


@dataclass
class Attempts:
    site: Site
    bounds: list[Bound]
    deadline: float = 0.0
    statuses: Counter[str] = field(default_factory=Counter)
    # The latest message of each status.
    reasons: dict[str, str] = field(default_factory=dict)

    def failure(self, case: Case, checks: Sequence[Check], bounds: Sequence[Bound] = ()) -> Verdict | None:
        # With fewer checks the oracle takes fewer derivatives.
        site = replace(self.site, options=replace(self.site.options, checks=tuple(checks)))
        for check in checks:
            if time.monotonic() > self.deadline:
                raise TimeIsUp
            for verdict in judge(site, bounds or self.bounds, check, [case]):
                self.statuses[status := verdict.row.status] += 1
                self.reasons[status] = verdict.row.message or ""
                if status in FAILURES:
                    return verdict
                if status == "spec_error":
                    return None
        return None
