"""Running items one after another, in one process."""

import time
from collections import Counter
from dataclasses import dataclass, field

from opconform.backends.environments import Unavailable
from opconform.backends.worker import Worker
from opconform.errors import InputError
from opconform.oracle.cache import Oracle
from opconform.results import DeviationInfo, Row, Status
from opconform.runner import deviations
from opconform.runner.identities import check_identities
from opconform.runner.invalid import check_invalid
from opconform.runner.plan import Item, Plan
from opconform.runner.site import Site, row_of
from opconform.runner.support import bounds_of
from opconform.runner.values import check_values

_CHECKERS = {"identity": check_identities, "invalid": check_invalid}


@dataclass
class Outcome:
    """All that one item found. It may travel between processes."""

    item: Item
    rows: list[Row] = field(default_factory=list)
    tallies: dict[str, DeviationInfo] = field(default_factory=dict)
    versions: dict[str, str] = field(default_factory=dict)
    device: str = ""
    unavailable: str = ""
    seconds: float = 0.0
    framework_seconds: float = 0.0
    finished: bool = False


class Runner:
    """Keeps the worker of the latest item's backend, and no other."""

    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.oracle = Oracle()
        # After an interrupt, this holds the rows that the item had got.
        self.latest: Outcome | None = None
        self._worker: Worker | None = None
        self._crashes: Counter[tuple[str, str]] = Counter()

    def __enter__(self) -> "Runner":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        if self._worker:
            self._worker.close()
        self.oracle.prune()

    def site(self, item: Item) -> Site:
        backend = self.plan.backends[item.backend]
        if self._worker is None or self._worker.backend is not backend:
            if self._worker:
                self._worker.close()
            self._worker = Worker(backend, self.plan.options.call_timeout)
        return Site(self.plan, item, self._worker, self.oracle, self._crashes)

    def run(self, item: Item) -> Outcome:
        outcome = self.latest = Outcome(item)
        site = self.site(item)
        started, inside = time.perf_counter(), site.worker.seconds
        try:
            self._fill(outcome, site)
        except Unavailable as error:
            outcome.unavailable = str(error)
            self._whole(outcome, "unavailable", str(error))
        except InputError as error:
            self._whole(outcome, "spec_error", str(error))
        outcome.seconds = time.perf_counter() - started
        outcome.framework_seconds = site.worker.seconds - inside
        outcome.finished = True
        return outcome

    def _fill(self, outcome: Outcome, site: Site) -> None:
        item = site.item
        spec, backend = self.plan.specs[item.op], site.worker.backend
        bounds = bounds_of(spec, backend)
        if not bounds:
            return self._whole(outcome, "unsupported", "no binding")
        abilities = site.worker.abilities
        outcome.versions, outcome.device = abilities.versions, abilities.device
        for case, row in _CHECKERS.get(item.check, check_values)(site, bounds, self.plan.cases(spec)):
            deviations.apply(row, spec, case, site.known(spec), outcome.tallies)
            outcome.rows.append(row)
            self._crashes[item.op, item.backend] += row.status == "crash" and item.check != "invalid"

    def _whole(self, outcome: Outcome, status: Status, message: str) -> None:
        """One row stands for all the cases, unless they were named."""
        named = (
            self.plan.cases(self.plan.specs[outcome.item.op])
            if self.plan.named_cases and not outcome.rows
            else []
        )
        outcome.rows += [row_of(outcome.item, case, "", status, message) for case in named or [None]]  # type: ignore[list-item]
