"""Running items one after another, in one process."""

import time
from collections import Counter, defaultdict
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace

from opconform.backends.environments import Broken, Unavailable
from opconform.backends.worker import Worker
from opconform.checks import FORM_OF, FORWARD_OVER_FORWARD, Check, Variant
from opconform.definition import dependencies
from opconform.definition.guard import Runaway
from opconform.errors import InputError
from opconform.oracle.cache import Oracle
from opconform.oracle.footprint import exhausted
from opconform.results import DeviationInfo, Row, Shapes, Status, add_shapes
from opconform.runner import deviations
from opconform.runner.judge import judge
from opconform.runner.plan import Item, Plan, guard_of
from opconform.runner.planted import too_wide
from opconform.runner.site import Site
from opconform.runner.support import bounds_of
from opconform.runner.verdicts import Verdict
from opconform.worker.reads import ABSENT


@dataclass
class Outcome:
    """All that one item found. It may travel between processes."""

    item: Item
    rows: list[Row] = field(default_factory=list)
    tallies: dict[str, DeviationInfo] = field(default_factory=dict)
    versions: dict[str, str] = field(default_factory=dict)
    device: str = ""
    unavailable: str = ""
    broken: bool = False
    seconds: float = 0.0
    framework_seconds: float = 0.0
    finished: bool = False
    # Of the files that the kernels and the spec's code had read by its end.
    stamps: list[tuple[str, str]] = field(default_factory=list)
    shapes: dict[str, Shapes] = field(default_factory=dict)

    def add(self, verdict: Verdict) -> None:
        self.rows.append(verdict.row)
        add_shapes(self.shapes, {verdict.row.case: verdict.shapes})
        for deviation, explains in verdict.covered_by.items():
            tally = self.tallies.setdefault(deviation.id, deviations.describe(deviation, self.item.backend))
            tally.matched += 1
            tally.passing += verdict.row.status == "pass"
            tally.explained += explains
        for deviation in too_wide(verdict):
            self.tallies[deviation.id].too_wide += 1


class Runner:
    """Keeps the worker of the latest item's backend, and no other."""

    def __init__(
        self,
        plan: Plan,
        on_row: Callable[[Outcome], None] = lambda _: None,
        finished: Mapping[Item, Outcome] | None = None,
    ) -> None:
        """`on_row` gets each row as an outcome of its own. The items in `finished` are not run again."""
        self.plan = plan
        self._on_row, self._finished = on_row, finished or {}
        # By op, so that a reference that loops costs one time-out.
        self._runaways: dict[str, str] = {}
        self.oracle = Oracle()
        # After an interrupt, this holds the rows that the item had got.
        self.latest: Outcome | None = None
        self._worker: Worker | None = None
        self._crashes: defaultdict[str, Counter[str]] = defaultdict(Counter)

    def __enter__(self) -> "Runner":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        if self._worker:
            self._worker.close()
        self.oracle.prune()

    def worker(self, backend: str) -> Worker:
        if self._worker is None or self._worker.backend is not self.plan.backends[backend]:
            if self._worker:
                self._worker.close()
            self._worker = Worker(self.plan.backends[backend], self.plan.options.call_timeout)
        return self._worker

    def site(self, backend: str) -> Site:
        plan = self.plan
        site = Site(self.worker(backend), self.oracle, plan.options, plan.spec_of, self._crashes[backend])
        return (
            replace(site, wants=_is_cheap) if plan.options.tier == "smoke" and not plan.named_cases else site
        )

    def run(self, item: Item) -> Outcome:
        outcome = self.latest = self._finished.get(item) or Outcome(item)
        if outcome.finished:
            return outcome
        worker = self.worker(item.backend)
        started, inside = time.perf_counter(), worker.seconds
        try:
            with guard_of(self.plan.options):
                self._fill(outcome, worker)
        except Unavailable as error:
            outcome.unavailable, outcome.broken = str(error), isinstance(error, Broken)
            self._whole(outcome, "unavailable", str(error))
        except MemoryError:
            outcome.rows.append(replace(item.row("not_run", str(exhausted())), too_large=True))
        except InputError as error:
            if isinstance(error, Runaway):
                self._runaways[item.op] = str(error)
            self._whole(outcome, "spec_error", str(error))
        read = {*worker.stamps, *dependencies.stamps(self.plan.specs[item.op])}
        outcome.stamps = sorted((path, stamp) for path, stamp in read if stamp != ABSENT)
        outcome.seconds = time.perf_counter() - started
        outcome.framework_seconds = worker.seconds - inside
        outcome.finished = True
        return outcome

    def _fill(self, outcome: Outcome, worker: Worker) -> None:
        item = outcome.item
        site, spec = self.site(item.backend), self.plan.specs[item.op]
        bounds = bounds_of(spec, worker.backend)
        if not bounds:
            return self._whole(outcome, "unsupported", "no binding")
        if item.op in self._runaways:
            return self._whole(outcome, "spec_error", self._runaways[item.op])
        worker.launch()
        cases = self.plan.cases(spec)
        outcome.versions, outcome.device = worker.abilities.versions, worker.abilities.device
        for verdict in judge(site, bounds, item.check, cases):
            outcome.add(verdict)
            self._on_row(Outcome(item, [verdict.row]))
            site.crashes[item.op] += verdict.row.status == "crash" and item.check is not Check.INVALID

    def _whole(self, outcome: Outcome, status: Status, message: str) -> None:
        """One row stands for all the cases, unless they were named."""
        item = outcome.item
        named = (
            self.plan.cases(self.plan.specs[item.op]) if self.plan.named_cases and not outcome.rows else []
        )
        outcome.rows += [item.row(status, message, case) for case in named] or [item.row(status, message)]


def _is_cheap(variant: Variant) -> bool:
    """The others each cost a framework that compiles a trace of their own."""
    return variant.route not in (FORWARD_OVER_FORWARD, *FORM_OF) and not variant.only
