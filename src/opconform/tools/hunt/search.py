"""The hunt on one op."""

import contextlib
import itertools
import tempfile
import time
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace

import hypothesis
from hypothesis.configuration import set_hypothesis_home_dir
from hypothesis.strategies import SearchStrategy

from opconform.cases.sizes import sizes_of
from opconform.checks import VALUE_CHECKS, Check, Symptom
from opconform.dtypes import FLOATS
from opconform.errors import InputError
from opconform.oracle.cache import Oracle
from opconform.results import Row
from opconform.runner.items import Runner
from opconform.runner.support import bounds_of
from opconform.runner.values import lacks_check
from opconform.runner.verdicts import Verdict
from opconform.spec.op import Spec
from opconform.tools.hunt.attempts import Attempts, TimeIsUp
from opconform.tools.hunt.points import Point
from opconform.tools.hunt.shrink import Shrinker
from opconform.tools.hunt.strategies import points
from opconform.worker.messages import Raised

# The share of the time after which no new case starts, so that a late failure can still be shrunk.
_SEARCH = 0.85
# Of the failures that look like an earlier find, these are shrunk too, in case they are another fault.
_SECOND_LOOKS = (1, 4, 16, 64, 256, 1024)
# Shrinking keeps this far above the tolerance, so that it does not end on the edge.
_MARGIN = 4.0


@dataclass(frozen=True)
class Find:
    point: Point
    verdict: Verdict
    # False if the time ran out while it was being shrunk.
    is_shrunk: bool

    @property
    def row(self) -> Row:
        return self.verdict.row

    @property
    def needs(self) -> frozenset[str]:
        """What shrinking could not take away. Finds that differ in it count as different faults."""
        spec, base = self.point.spec, self.point.base
        found = {name for name in self.point.case.settings if name in spec.defaults} - set(spec.size_params)
        found |= {key for key in ("layout", "gy_layout") if getattr(base, key) != "c"}
        found |= {"sizes"} if any(n > 4 for n in sizes_of(spec, base.settings).values()) else set()
        return frozenset(found | ({base.dtype} - {"float32", "float64"}))


@dataclass
class Hunt:
    attempts: Attempts
    checks: list[Check]
    dtypes: list[str]
    cases: int = 0
    finds: dict[object, Find] = field(default_factory=dict)
    _looks: Counter[object] = field(default_factory=Counter)

    def run(self, seconds: float) -> None:
        start, seed = time.monotonic(), self.attempts.site.options.seed
        self.attempts.deadline = start + seconds

        def visit(point: Point | None) -> None:
            if time.monotonic() > start + seconds * (_SEARCH if self.cases else 1):
                raise TimeIsUp
            if point is not None:
                self.visit(point)

        with contextlib.suppress(TimeIsUp):
            _explore(points(self.attempts.bounds[0].spec, self.dtypes), visit, seed)

    def visit(self, point: Point) -> None:
        failure = self.attempts.failure(point.case, self.checks)
        self.cases += 1
        if failure is None:
            return
        kind, features = _kind(failure), Find(point, failure, False).needs
        if any(_kind(find.verdict) == kind and find.needs <= features for find in self.finds.values()):
            # Each step of shrinking a crash costs a start-up.
            if failure.row.symptom is Symptom.CRASH:
                return
            # So that a fault at common values does not use up the looks of one at a rare size.
            plain = replace(point.changed(regime="normal"), arrays={})
            group = kind, self.attempts.failure(plain.case, [failure.job.check]) is None
            self._looks[group] += 1
            if self._looks[group] not in _SECOND_LOOKS:
                return
        self._shrink(point, failure)

    def _shrink(self, point: Point, first: Verdict) -> None:
        failures, finished = [first], False

        def fails(candidate: Point) -> bool:
            found = self.attempts.failure(candidate.case, [first.job.check], [first.job.bound])
            if found is None or _kind(found) != _kind(first):
                return False
            if found.row.symptom is Symptom.VALUE and (found.row.ratio or 0) < min(
                first.row.ratio or 0, _MARGIN
            ):
                return False
            failures.append(found)
            return True

        shrinker = Shrinker(point, fails, self.dtypes, self.attempts.site.options.seed)
        try:
            shrinker.run()
            finished = True
        finally:
            self._keep(Find(shrinker.best, failures[-1], finished))

    def _keep(self, find: Find) -> None:
        alike = [other for other in self.finds.values() if _kind(other.verdict) == _kind(find.verdict)]
        # Half shrunk, it may well be one of those.
        if not find.is_shrunk and any(other.needs <= find.needs for other in alike):
            return
        key = _kind(find.verdict), find.needs
        both = [self.finds.get(key, find), find]
        self.finds[key] = min(both, key=lambda f: (f.point.elements, len(f.row.case)))


def _kind(failure: Verdict) -> tuple[object, ...]:
    exception = failure.reply.kind if isinstance(failure.reply, Raised) else ""
    return failure.job.check, failure.job.variant, failure.row.symptom, exception


def _explore(
    strategy: SearchStrategy[Point | None], visit: Callable[[Point | None], None], seed: int
) -> None:
    """Until `visit` raises. Hypothesis keeps files even without a database, so it gets its own folder."""
    settings = hypothesis.settings(
        max_examples=500,
        phases=[hypothesis.Phase.generate],
        database=None,
        deadline=None,
        derandomize=False,
        suppress_health_check=list(hypothesis.HealthCheck),
        verbosity=hypothesis.Verbosity.quiet,
    )
    with tempfile.TemporaryDirectory() as folder, _home(folder):
        for batch in itertools.count():
            hypothesis.seed(f"{seed} {batch}")(settings(hypothesis.given(strategy)(visit)))()


@contextlib.contextmanager
def _home(folder: str) -> Iterator[None]:
    set_hypothesis_home_dir(folder)
    try:
        yield
    finally:
        set_hypothesis_home_dir(None)


def prepare(runner: Runner, spec: Spec) -> Hunt:
    """Starts the worker. Raises InputError if the op has nothing to try."""
    options, backend = runner.plan.options, next(iter(runner.plan.backends.values()))
    bounds = bounds_of(spec, backend)
    # A hunt's cases never come again, so they stay out of the cache on disk.
    site = replace(runner.site(backend.name), oracle=Oracle(None))
    offered = [c for c in VALUE_CHECKS if any(not lacks_check(site, bound, c) for bound in bounds)]
    checks = [check for check in options.selected_checks if check in offered]
    dtypes = [
        d for d in options.dtypes or FLOATS if d in FLOATS and d in spec.model.dtypes and d in backend.dtypes
    ]
    if not checks or not dtypes:
        raise InputError(f"{backend.name} has none of the selected {'dtypes' if checks else 'checks'}")
    return Hunt(Attempts(site, bounds), checks, list(dtypes))
