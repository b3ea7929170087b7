"""`--jobs`: a pool of processes, each with a runner of its own."""

import functools
import multiprocessing
import os
import queue
import signal
import threading
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from typing import Any

from opconform.errors import InputError
from opconform.runner.items import Outcome
from opconform.runner.journal import Journal
from opconform.runner.options import Options
from opconform.runner.plan import Item, Plan, make_plan

_outbox: Any = None
_plan = functools.cache(make_plan)


def _enter(outbox: Any) -> None:
    global _outbox
    _outbox = outbox
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent
    parent.join()
    os._exit(1)


def _run(options: Options, journal: Journal, items: list[Item]) -> None:
    with journal.runner(_plan(options)) as runner:
        for item in items:
            _outbox.put(runner.run(item))


def share_of(item: Item, ops: list[str], backends: int, processes: int) -> str:
    """A backend stays in one process, unless there are processes to spare; an op always does."""
    return f"{item.backend} {ops.index(item.op) % max(processes // backends, 1)}"


def outcomes(plan: Plan, journal: Journal, jobs: int) -> Iterator[Outcome]:
    ops, items = list(plan.specs), plan.items
    shares: dict[str, list[Item]] = {}
    for item in items:
        shares.setdefault(share_of(item, ops, len(plan.backends), jobs), []).append(item)
    context = multiprocessing.get_context("spawn")
    outbox = context.Queue()
    pool = ProcessPoolExecutor(jobs, context, _enter, (outbox,))
    try:
        futures = [
            pool.submit(_run, replace(plan.options, baseline=None), journal, share)
            for share in shares.values()
        ]
        waiting = len(items)
        while waiting:
            try:
                yield outbox.get(timeout=0.2)
                waiting -= 1
            except queue.Empty:
                if errors := [f.exception() for f in futures if f.done() and f.exception()]:
                    raise InputError(f"a process of --jobs failed: {errors[0]!r}") from errors[0]
        pool.shutdown()
    finally:
        for child in multiprocessing.active_children():
            child.kill()
        pool.shutdown(cancel_futures=True)
