"""Work on several cores. NumPy releases Python's lock, so threads will do, and they share the tensors."""

import contextvars
import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

T = TypeVar("T")
R = TypeVar("R")


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def in_order(work: Callable[[T], R], tasks: Iterable[T], threads: int) -> Iterator[R]:
    """So that sums do not depend on the number of cores. Few results wait, since each may be large."""
    if threads == 1:
        yield from map(work, tasks)
        return
    started: deque[Future[R]] = deque()
    with ThreadPoolExecutor(threads) as pool:
        for task in tasks:
            # The context holds NumPy's error state, and says that our derivative rules are in force.
            started.append(pool.submit(contextvars.copy_context().run, work, task))
            if len(started) > threads:
                yield started.popleft().result()
        while started:
            yield started.popleft().result()
