"""Timing ops on backends side by side. A result that the oracle has not passed gets no time."""

import contextlib
import itertools
import os
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from opconform import ids
from opconform.backends.environments import Broken, Unavailable
from opconform.backends.worker import Worker
from opconform.cases.naming import case_of, resolve
from opconform.checks import VALUE_CHECKS, Check, Variant
from opconform.errors import InputError, suggest
from opconform.ids import Case
from opconform.oracle.cache import Oracle
from opconform.results import FAILURES, VERDICTS, Row
from opconform.runner.judge import judge
from opconform.runner.plan import Item, Plan
from opconform.runner.site import Site
from opconform.runner.support import bounds_of
from opconform.spec.op import Spec
from opconform.worker.messages import Computed, Measure

_THREAD_VARIABLES = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "TF_NUM_INTRAOP_THREADS")


@dataclass
class Timing:
    """One check of one case on one backend. Only a row that passes has times."""

    row: Row
    seconds: list[float] = field(default_factory=list)
    memory: int | None = None
    # Of the medians, to the backend that is compared against.
    ratio: float | None = None
    # The backend is installed and did not start.
    is_broken: bool = False

    def add(self, later: "Timing") -> None:
        self.row, self.memory = later.row, later.memory
        self.seconds = self.seconds + later.seconds if later.row.status == "pass" else []

    @property
    def median(self) -> float | None:
        return float(np.median(self.seconds)) if self.seconds else None

    @property
    def spread(self) -> float | None:
        """The interquartile range."""
        return float(np.ptp(np.percentile(self.seconds, [25, 75]))) if self.seconds else None


@dataclass(frozen=True)
class Benchmark:
    plan: Plan
    against: str
    rounds: int
    threads: int
    max_ratio: float | None

    def __post_init__(self) -> None:
        names, options = list(self.plan.backends), self.plan.options
        problems = [
            f"--check {c}: bench times {', '.join(VALUE_CHECKS)}"
            for c in options.checks
            if c not in VALUE_CHECKS
        ]
        if self.against not in names:
            problems.append(
                f"--against {self.against}: not one of {', '.join(names)}{suggest(self.against, names)}"
            )
        if self.max_ratio is not None and not self.max_ratio > 0:
            problems.append(f"--max-ratio {self.max_ratio:g}: must be more than 0")
        if self.max_ratio is not None and len(names) < 2:
            problems.append("--max-ratio: a ratio needs two backends")
        if not any(map(self.cases, self.plan.specs.values())):
            problems.append(
                "nothing to time: no selected spec has `bench` sizes in this dtype; add some, or use --case"
            )
        if problems:
            raise InputError(*problems)

    def cases(self, spec: Spec) -> list[Case]:
        if self.plan.named_cases:
            return self.plan.cases(spec)
        dtypes = [dtype for dtype in self.plan.options.dtypes or ["float32"] if dtype in spec.model.dtypes]
        sizes = (
            ids.parse(size) if isinstance(size, str) else case_of(spec, size, "") for size in spec.model.bench
        )
        return [resolve(spec, replace(size, dtype=dtype).id) for size in sizes for dtype in dtypes]

    @contextlib.contextmanager
    def workers(self) -> Iterator[dict[str, Worker]]:
        """All are alive at once, so that their rounds can alternate."""
        with contextlib.ExitStack() as stack:
            stack.enter_context(_limited_to(self.threads))
            timeout = self.plan.options.call_timeout
            yield {name: stack.enter_context(Worker(b, timeout)) for name, b in self.plan.backends.items()}

    def timings(self, workers: Mapping[str, Worker]) -> Iterator[Timing]:
        # These cases are too large for the cache.
        plan, oracle = self.plan, Oracle(None)
        sites = [Site(w, oracle, plan.options, plan.spec_of, finds_causes=False) for w in workers.values()]
        for spec in plan.specs.values():
            for case, check in itertools.product(self.cases(spec), plan.options.selected_checks):
                yield from self._alternate(sites, spec, case, check)

    def _alternate(self, sites: Sequence[Site], spec: Spec, case: Case, check: Check) -> list[Timing]:
        """Round 0 is an ordinary check, and a backend leaves at its first result that does not pass."""
        timings = [(site, first) for site in sites if (first := _round(site, spec, case, check))]
        for index in range(1, self.rounds + 1):
            measure = Measure.TIME_AND_MEMORY if index == self.rounds else Measure.TIME
            # Back and forth, so that a drift in the machine's speed favours none.
            for site, timing in timings[:: (-1) ** index]:
                if timing.row.status == "pass":
                    timing.add(_round(replace(site, measure=measure), spec, case, check) or timing)
        base = next((t.median for _, t in timings if t.row.backend == self.against), None)
        return [replace(t, ratio=t.median / base if base and t.median else None) for _, t in timings]

    def verdict(self, timings: Sequence[Timing]) -> tuple[int, list[str]]:
        """The exit code, and a line for each reason that it is not 0."""
        reasons = [(2, t.row.message or "") for t in timings if t.row.status == "spec_error"]
        for timing in timings:
            row = timing.row
            what = f"{row.backend}: {row.check} of {row.case}"
            if timing.is_broken:
                reasons.append((2, f"{row.backend} is unavailable: {row.message}"))
            elif row.status in (*FAILURES, "known"):
                reasons.append((1, f"{what} is not timed, because it does not conform"))
            elif row.status == "inconclusive":
                reasons.append(
                    (2, f"{what} is not timed, because the oracle cannot judge it; try regime small")
                )
            elif self.max_ratio is not None and timing.seconds and row.backend != self.against:
                if timing.ratio is None:
                    reasons.append((1, f"{what} has no ratio, because {self.against} was not timed"))
                elif timing.ratio > self.max_ratio:
                    reasons.append((1, f"{what} takes {timing.ratio:.3g} times as long as on {self.against}"))
        ran = {t.row.backend for t in timings if t.row.status in VERDICTS}
        if self.plan.options.backends or not ran:
            reasons += [
                (2, f"{name}: nothing could be timed") for name in self.plan.backends if name not in ran
            ]
        return max((code for code, _ in reasons), default=0), list(dict.fromkeys(text for _, text in reasons))


@contextlib.contextmanager
def _limited_to(threads: int) -> Iterator[None]:
    """Workers inherit both limits. XLA reads no such variable, but has to keep to the same cores."""
    with contextlib.ExitStack() as stack:
        for name in _THREAD_VARIABLES:
            if name in os.environ:
                stack.callback(os.environ.__setitem__, name, os.environ[name])
            else:
                stack.callback(os.environ.pop, name)
            os.environ[name] = str(threads)
        if hasattr(os, "sched_setaffinity"):
            cores = sorted(os.sched_getaffinity(0))
            if threads > len(cores):
                raise InputError(f"--threads {threads}: this process may use only {len(cores)} cores")
            stack.callback(os.sched_setaffinity, 0, cores)
            os.sched_setaffinity(0, cores[-threads:])
        yield


def _round(site: Site, spec: Spec, case: Case, check: Check) -> Timing | None:
    """Of the main binding by its first route. None if the case does not have this check."""
    item = Item(spec.op, site.executor.backend.name, check)
    if not (bounds := bounds_of(spec, site.executor.backend)):
        return Timing(item.row("unsupported", "the backend has no binding", case))
    try:
        first = [Variant(route=route) for route in site.executor.abilities.routes.get(check, ())][:1]
        verdict = next(judge(replace(site, wants=first.__contains__), bounds[:1], check, [case]), None)
    except Unavailable as error:
        return Timing(item.row("unavailable", str(error), case), is_broken=isinstance(error, Broken))
    if verdict and verdict.row.status == "pass" and isinstance(verdict.reply, Computed):
        return Timing(verdict.row, list(verdict.reply.times), verdict.reply.memory)
    return Timing(verdict.row) if verdict else None
