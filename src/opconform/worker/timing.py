"""One round of a benchmark. The clock runs here, so that no transfer to the harness is in it."""

from __future__ import annotations

import ctypes
import re
import time
from pathlib import Path
from typing import Any, Callable, Mapping

from opconform.worker import jobs
from opconform.worker.adapter import Adapter
from opconform.worker.messages import Computed, Measure, Request

# A round has at least this many timed calls, and goes on for at least this long.
CALLS = 3
SECONDS = 0.1


def time_round(adapter: Adapter, modules: Mapping[str, Any], request: Request) -> Computed:
    """A warm-up call, then timed ones. The last result goes back to be checked like any other."""
    call, loaded = jobs.prepare(adapter, modules, request)

    def renew() -> None:
        """A kernel that overwrites its arguments gets new ones for each call, before the clock starts."""
        nonlocal call, loaded
        if request.mutates:
            call, loaded = jobs.prepare(adapter, modules, request)
            adapter.wait([tensor for tensor, _, _ in loaded.given.values()])

    def run() -> Any:
        tensors = adapter.compute(call)
        adapter.wait([tensor for tensor in tensors if tensor is not None])
        return tensors

    tensors = run()
    seconds: list[float] = []
    end = time.perf_counter() + SECONDS
    while len(seconds) < CALLS or time.perf_counter() < end:
        del tensors
        renew()
        start = time.perf_counter()
        tensors = run()
        seconds.append(time.perf_counter() - start)
    results, changed, memory = [jobs.result(adapter, t) for t in tensors], loaded.changed(), None
    if request.measure is Measure.TIME_AND_MEMORY:
        renew()
        on_device = adapter.device_memory(run)
        memory = _host_memory(run) if on_device is None else on_device
    return Computed(results, changed, times=seconds, memory=memory)


def _host_memory(run: Callable[[], Any]) -> int | None:
    """How far one call raises the resident set; None without Linux and glibc."""

    def resident(field: str) -> int:
        return 1024 * int(re.findall(field + r":\s*(\d+)", Path("/proc/self/status").read_text())[0])

    try:
        # Freed memory goes back to the system, or the call would reuse it unseen. 5 resets the peak.
        ctypes.CDLL(None).malloc_trim(0)
        Path("/proc/self/clear_refs").write_text("5")
    except (AttributeError, OSError):
        return None
    before = resident("VmRSS")
    run()
    return max(resident("VmHWM") - before, 0)
