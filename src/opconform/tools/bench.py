"""Timing ops on backends side by side. A result that the oracle has not passed gets no time."""

import contextlib
import os
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from opconform import ids
from opconform.backends.environments import Unavailable
from opconform.backends.worker import Worker
from opconform.cases.naming import case_of, resolve
from opconform.errors import InputError, suggest
from opconform.ids import Case
from opconform.oracle.expected import Expected, expect
from opconform.results import Check, Row
from opconform.runner import verdicts
from opconform.runner.compare import compare
from opconform.runner.jobs import Job
from opconform.runner.plan import Plan
from opconform.runner.support import Bound
from opconform.spec.op import Spec

# The highest derivative that each check needs of the oracle.
ORDERS: dict[Check, int] = {"forward": 0, "backward": 1, "double_backward": 2, "jvp": 2}
_THREAD_VARIABLES = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "TF_NUM_INTRAOP_THREADS")


@dataclass
class Timing:
    """One check of one case on one backend. Only a row that passes has times."""

    row: Row
    seconds: list[float] = field(default_factory=list)
    memory: int | None = None
    # Of the medians, to the backend that is compared against.
    ratio: float | None = None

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
            f"--check {c}: bench times {', '.join(ORDERS)}" for c in options.checks if c not in ORDERS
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
        checks = [check for check in ORDERS if check in (self.plan.options.checks or ["forward"])]
        for spec in self.plan.specs.values():
            for case in self.cases(spec):
                yield from self._time_case(spec, case, checks, workers)

    def _time_case(
        self, spec: Spec, case: Case, checks: Sequence[Check], workers: Mapping[str, Worker]
    ) -> Iterator[Timing]:
        expected = None
        for check in checks:
            timings = {
                name: Timing(Row(spec.op, name, check, "", case.id, case.dtype, "pass")) for name in workers
            }
            jobs = {n: job for n, t in timings.items() if (job := _job(spec, case, t.row, workers[n]))}
            if jobs:
                expected = expected or expect(
                    spec, case, self.plan.options.seed, max(map(ORDERS.__getitem__, checks))
                )
                if check not in expected.targets:
                    continue
                self._alternate(jobs, timings, workers, expected)
            base = timings[self.against].median
            for timing in timings.values():
                timing.ratio = timing.median / base if base and timing.median else None
                yield timing

    def _alternate(
        self,
        jobs: Mapping[str, Job],
        timings: Mapping[str, Timing],
        workers: Mapping[str, Worker],
        expected: Expected,
    ) -> None:
        """Round 0 is an ordinary check, and a backend leaves at its first result that does not pass."""
        for index in range(self.rounds + 1):
            # Back and forth, so that a drift in the machine's speed favours none.
            for name in list(jobs)[:: (-1) ** index]:
                job, timing = jobs[name], timings[name]
                if timing.row.status == "pass":
                    action = {"do": "time", "memory": index == self.rounds} if index else {}
                    reply = workers[name].ask(job.request(expected, self.plan.options.seed) | action)
                    timing.row = _judged(timing.row, job, expected, reply)
                    passed = timing.row.status == "pass"
                    timing.seconds = [*timing.seconds, *reply.get("times", ())] if passed else []
                    timing.memory = reply.get("memory") if passed else None

    def verdict(self, timings: Sequence[Timing]) -> tuple[int, list[str]]:
        """The exit code, and a line for each reason that it is not 0."""
        reasons = [(2, t.row.message or "") for t in timings if t.row.status == "spec_error"]
        for timing in timings:
            row = timing.row
            what = f"{row.backend}: {row.check} of {row.case}"
            if row.status in ("fail", "crash"):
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
        ran = {t.row.backend for t in timings if t.row.status in ("pass", "fail", "crash")}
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


def _job(spec: Spec, case: Case, row: Row, worker: Worker) -> Job | None:
    """The main binding by its first route; or None, with the reason put in `row`."""
    bindings = worker.backend.bindings(spec)
    bound = Bound(spec, worker.backend, bindings[0]) if bindings else None
    lack = bound.lack(case, row.check, "") if bound else "the backend has no binding"
    if bound and not lack:
        try:
            routes = worker.abilities.routes.get(row.check)
        except Unavailable as error:
            row.status, row.message = "unavailable", str(error)
            return None
        if routes:
            row.composed = bound.is_composed(case) or None
            return Job(bound, case, row.check, routes[0])
    row.status, row.message = "unsupported", lack or f"the backend has no {row.check}"
    return None


def _judged(row: Row, job: Job, expected: Expected, reply: Mapping[str, Any]) -> Row:
    return verdicts.without_results(row, reply, job.bound, job.case) or verdicts.compared(
        row, compare(job.targets(expected), reply["results"], job.check != "forward"), reply["changed"]
    )
