"""A backend's long-lived worker: started when first needed, and again after a crash."""

import contextlib
import math
import os
import sys
import time
from collections.abc import Callable, Iterator
from pathlib import Path

from opconform.backends import environments
from opconform.backends.environments import Broken, Unavailable
from opconform.backends.process import Crash, Process, TimedOut
from opconform.files import cache_dir, shipped
from opconform.spec.backend import Backend
from opconform.worker import protocol
from opconform.worker.messages import Abilities, Computed, Crashed, NotStarted, Reply, Request, Setup

START_TIMEOUT = 300.0
# A worker whose memory has grown by this much is replaced between calls.
MAX_GROWTH = 1536 << 20
# A call with a larger input gets more time in proportion, so that a slow kernel is no crash.
TIMED_ELEMENTS = 1 << 20


class Worker:
    """An Executor that has a process of its own."""

    def __init__(self, backend: Backend, call_timeout: float) -> None:
        self.backend = backend
        self.call_timeout = call_timeout
        # Spent on the framework: waiting for its start, and in its calls.
        self.seconds = 0.0
        # Of the files that its processes have read.
        self.stamps: set[tuple[str, str]] = set()
        self._process: Process | None = None
        self._is_ready = False
        self._under_way: Callable[[], Reply] | None = None
        self._abilities: Abilities | None = None
        self._unavailable: Unavailable | None = None
        self._memory_at_start = 0

    def __enter__(self) -> "Worker":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def abilities(self) -> Abilities:
        if self._abilities is None:
            self._ready()
        assert self._abilities
        return self._abilities

    def submit(self, request: Request, patience: float = math.inf) -> Callable[[], Reply]:
        """Start-up is not part of the call's time."""
        message = protocol.pieces(request)
        if self._under_way:
            self._under_way()
        process, replies = self._ready(), list[Reply]()

        def reply() -> Reply:
            if not replies:
                self._under_way = None
                with self._guarded(replies):
                    replies.append(self._received(*process.receive()))
            return replies[0]

        with self._guarded(replies):
            process.send(message, min(self.call_timeout * _allowance(request), patience))
            self._under_way = reply
        return reply

    def _received(self, reply: Reply, read: list[tuple[str, str]], is_spent: bool) -> Reply:
        self.stamps.update(read)
        self.seconds += reply.seconds if isinstance(reply, Computed) else 0
        if is_spent or (self._process and self._process.memory - self._memory_at_start > MAX_GROWTH):
            self.close()
        return reply

    @contextlib.contextmanager
    def _guarded(self, replies: list[Reply]) -> Iterator[None]:
        """A process that raises has closed itself."""
        try:
            yield
        except BaseException as error:
            self._process = None
            if not isinstance(error, Crash):
                raise
            replies.append(Crashed(str(error), isinstance(error, TimedOut)))

    def close(self) -> None:
        if self._process:
            self._process.close()
        self._process = self._under_way = None

    def launch(self) -> Process:
        """Returns at once, so that the harness can work while the framework is imported."""
        if self._process is None:
            with self._starting() as python:
                self._is_ready, self._process = False, Process(python, _variables(self.backend, python))
                self._process.send(protocol.pieces(setup_of(self.backend)), START_TIMEOUT)
        return self._process

    def _ready(self) -> Process:
        process = self.launch()
        if not self._is_ready:
            started = time.perf_counter()
            with self._starting() as python:
                hello, read, _ = process.receive()
                self._memory_at_start = process.memory
                self.stamps.update(read)
                if isinstance(hello, NotStarted):
                    process.close()
                    raise _refusal(self.backend, python, hello)
            self.seconds += time.perf_counter() - started
            self._abilities, self._is_ready = hello, True
        return process

    @contextlib.contextmanager
    def _starting(self) -> Iterator[Path]:
        """A backend that has failed to start is not tried again."""
        if self._unavailable:
            raise self._unavailable
        try:
            python = environments.interpreter(self.backend)
            try:
                yield python
            except Crash as crash:
                raise Broken(f"it did not start: {crash}", _mending(self.backend, python)) from None
        except BaseException as error:
            self._process = None
            self._unavailable = error if isinstance(error, Unavailable) else None
            raise


def _allowance(request: Request) -> float:
    largest = max((array.size for array in request.values.arrays.values()), default=0)
    return max(1.0, largest / TIMED_ELEMENTS)


def setup_of(backend: Backend) -> Setup:
    packages = environments.npm_recipe(backend)
    folders = {"cache_folder": str(cache_dir()), "npm_folder": packages and str(packages.folder)}
    given = folders | {"shipped_folder": str(shipped("adapters")), "variables": backend.merged("env")}
    beside = [layer.folder for layer in backend.layers if layer.model.imports or layer.model.adapter]
    return Setup(
        adapters=list(map(str, backend.adapters)),
        options=given | {"backend_imports": backend.imports} | backend.merged("options"),
        imports=backend.imports,
        folders=[str(folder) for folder in (*beside, *(path.parent for path in backend.adapters))],
    )


def _variables(backend: Backend, python: Path) -> dict[str, str]:
    inherited = dict(os.environ)
    if python != Path(sys.executable):
        # They would show another interpreter the harness's packages.
        inherited = {
            name: value for name, value in inherited.items() if name not in ("PYTHONPATH", "PYTHONHOME")
        }
    # Idle threads otherwise spin between small calls, on cores that other workers need.
    patient = {"OMP_WAIT_POLICY": "PASSIVE", "OPENBLAS_THREAD_TIMEOUT": "4"}
    return patient | inherited | {"PYTHONUTF8": "1"} | backend.merged("env")


def _refusal(backend: Backend, python: Path, hello: NotStarted) -> Unavailable:
    """Only a framework that is absent, or an adapter that says what the machine lacks, is no fault."""
    extra, missing = backend.get("extra"), hello.missing
    if hello.remedy:
        return Unavailable(hello.reason, hello.remedy)
    if (
        extra
        and missing in (*backend.extra_modules, *(backend.get("provides") or ()))
        and python == Path(sys.executable)
    ):
        return Unavailable(hello.reason, f"install opconform's extra [{extra}]")
    remedy = _mending(backend, python)
    if missing:
        beside = f"put '{missing}' beside {backend.layers[0].document.path}, or install it"
        is_own = not backend.layers[0].is_shipped
        remedy = f"{beside} for {python}" if is_own else f"install '{missing}' for {python}"
    return Broken(f"it did not start: {hello.reason}", remedy)


def _mending(backend: Backend, python: Path) -> str:
    return f"mend that cause, in {backend.layers[0].document.path} or in what is installed for {python}"
