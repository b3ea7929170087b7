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
from opconform.errors import InputError
from opconform.ids import DTYPES
from opconform.results import Check, Row
from opconform.runner.items import Runner
from opconform.runner.plan import Item
from opconform.runner.support import bounds_of
from opconform.spec.op import Spec
from opconform.tools.hunt.judge import Judge, TimeIsUp
from opconform.tools.hunt.points import Point
from opconform.tools.hunt.shrink import Shrinker
from opconform.tools.hunt.strategies import points

CHECKS: tuple[Check, ...] = ("forward", "backward", "double_backward", "jvp")
# The share of the time after which no new case starts, so that a late failure can still be shrunk.
_SEARCH = 0.85
# Of the failures that look like an earlier find, these are shrunk too, in case they are another fault.
_SECOND_LOOKS = (1, 4, 16, 64, 256, 1024)
# Shrinking keeps this far above the tolerance, so that it does not end on the edge.
_MARGIN = 4.0


@dataclass(frozen=True)
class Find:
    point: Point
    row: Row
    # False if the time ran out while it was being shrunk.
    is_shrunk: bool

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
    judge: Judge
    checks: list[Check]
    dtypes: list[str]
    cases: int = 0
    finds: dict[object, Find] = field(default_factory=dict)
    _looks: Counter[object] = field(default_factory=Counter)

    def run(self, seconds: float) -> None:
        start, seed = time.monotonic(), self.judge.runner.plan.options.seed
        self.judge.deadline = start + seconds

        def visit(point: Point | None) -> None:
            if time.monotonic() > start + seconds * (_SEARCH if self.cases else 1):
                raise TimeIsUp
            if point is not None:
                self.visit(point)

        with contextlib.suppress(TimeIsUp):
            _explore(points(self.judge.bounds[0].spec, self.dtypes), visit, seed)

    def visit(self, point: Point) -> None:
        row = self.judge.failure(point.case, self.checks)
        self.cases += 1
        if row is None:
            return
        kind, features = _kind(row), Find(point, row, False).needs
        if any(_kind(find.row) == kind and find.needs <= features for find in self.finds.values()):
            # Each step of shrinking a crash costs a start-up.
            if row.symptom == "crash":
                return
            # So that a fault at common values does not use up the looks of one at a rare size.
            plain = replace(point.changed(regime="normal"), arrays={})
            group = kind, self.judge.failure(plain.case, [row.check]) is None
            self._looks[group] += 1
            if self._looks[group] not in _SECOND_LOOKS:
                return
        self._shrink(point, row)

    def _shrink(self, point: Point, first: Row) -> None:
        rows, finished = [first], False
        parts = first.variant.split("+")
        bounds = [b for b in self.judge.bounds if b.binding.variant in parts] or self.judge.bounds[:1]

        def fails(candidate: Point) -> bool:
            row = self.judge.failure(candidate.case, [first.check], bounds)
            if row is None or _kind(row) != _kind(first):
                return False
            if row.symptom == "value" and (row.ratio or 0) < min(first.ratio or 0, _MARGIN):
                return False
            rows.append(row)
            return True

        shrinker = Shrinker(point, fails, self.dtypes, self.judge.runner.plan.options.seed)
        try:
            shrinker.run()
            finished = True
        finally:
            self._keep(Find(shrinker.best, rows[-1], finished))

    def _keep(self, find: Find) -> None:
        alike = [other for other in self.finds.values() if _kind(other.row) == _kind(find.row)]
        # Half shrunk, it may well be one of those.
        if not find.is_shrunk and any(other.needs <= find.needs for other in alike):
            return
        key = _kind(find.row), find.needs
        both = [self.finds.get(key, find), find]
        self.finds[key] = min(both, key=lambda f: (f.point.elements, len(f.row.case)))


def _kind(row: Row) -> tuple[object, ...]:
    exception = (row.message or "").partition(":")[0] if row.symptom == "exception" else ""
    return row.check, row.variant, row.symptom, exception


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
    site = runner.site(Item(spec.op, backend.name, "forward"))
    derives = not backend.is_arrays or backend.merged("options").get("autodiff")
    offered = [
        c for c in site.worker.abilities.routes if derives or any(c in bound.codes for bound in bounds)
    ]
    checks = [check for check in CHECKS if check in offered and check in (options.checks or CHECKS)]
    dtypes = [d for d in options.dtypes or DTYPES if d in spec.model.dtypes and d in backend.dtypes]
    if not checks or not dtypes:
        raise InputError(f"{backend.name} has none of the selected {'dtypes' if checks else 'checks'}")
    return Hunt(Judge(runner, bounds, site.known(spec)), checks, list(dtypes))
