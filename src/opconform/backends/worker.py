"""A backend's long-lived worker: started when first needed, and again after a crash."""

import contextlib
import math
import os
import sys
import time
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from opconform.backends import environments
from opconform.backends.environments import Unavailable
from opconform.backends.process import Crash, Process
from opconform.files import cache_dir
from opconform.spec.backend import Backend
from opconform.worker import protocol

Reply = dict[str, Any]

START_TIMEOUT = 300.0
# A worker whose peak memory has grown by this much is replaced between calls.
MAX_GROWTH = 1536 << 20


@dataclass(frozen=True)
class Abilities:
    versions: dict[str, str]
    device: str
    routes: dict[str, list[str]]
    subsets: bool

    @property
    def version(self) -> str:
        return next(iter(self.versions.values()))


class Worker:
    def __init__(self, backend: Backend, call_timeout: float) -> None:
        self.backend = backend
        self.call_timeout = call_timeout
        # Spent inside the framework: starting it, and in its calls.
        self.seconds = 0.0
        self._process: Process | None = None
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
        """Raises Unavailable."""
        if self._abilities is None:
            self._running()
        assert self._abilities
        return self._abilities

    def ask(self, request: Mapping[str, Any], patience: float = math.inf) -> Reply:
        """The worker's reply, or {"crash": why}. Start-up is not part of the call's time."""
        return self.submit(protocol.encode(request), patience)()

    def submit(self, message: bytes, patience: float = math.inf) -> Callable[[], Reply]:
        """Starts a call once the last has ended, and gives the function that waits for its reply."""
        if self._under_way:
            self._under_way()
        process, replies = self._running(), list[Reply]()

        def reply() -> Reply:
            if not replies:
                self._under_way = None
                with self._guarded(replies):
                    replies.append(process.receive())
                self.seconds += replies[0].get("seconds", 0)
                growth = replies[0].get("peak_memory", 0) - self._memory_at_start
                if growth > MAX_GROWTH or replies[0].get("spent"):
                    self.close()
            return replies[0]

        with self._guarded(replies):
            process.send(message, min(self.call_timeout, patience))
            self._under_way = reply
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
            replies.append({"crash": str(error)})

    def close(self) -> None:
        if self._process:
            self._process.close()
        self._process = self._under_way = None

    def _running(self) -> Process:
        if self._unavailable:
            raise self._unavailable
        try:
            self._process = self._process or self._start()
        except Unavailable as error:
            self._unavailable = error
            raise
        return self._process

    def _start(self) -> Process:
        backend, python = self.backend, environments.interpreter(self.backend)
        packages = environments.npm_recipe(backend)
        folders = {"cache_folder": str(cache_dir()), "npm_folder": packages and str(packages.folder)}
        config = {
            "adapters": list(map(str, backend.adapters)),
            "options": folders | backend.merged("options"),
            "imports": backend.imports,
            "folders": [
                str(layer.folder) for layer in backend.layers if layer.model.imports or layer.model.adapter
            ],
        }
        started = time.perf_counter()
        try:
            process = Process(python, _variables(backend, python))
            hello = process.ask(config, START_TIMEOUT)
        except Crash as crash:
            raise Unavailable(
                f"it did not start: {crash}", f"check that {python} has NumPy and can import the backend"
            ) from None
        if "unavailable" in hello:
            process.close()
            raise Unavailable(
                hello["unavailable"], hello.get("remedy") or _remedy(backend, python, hello.get("missing"))
            )
        self.seconds += time.perf_counter() - started
        self._memory_at_start = hello.pop("peak_memory")
        self._abilities = Abilities(**hello)
        return process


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


def _remedy(backend: Backend, python: Path, missing: str | None) -> str:
    if missing and missing == backend.get("extra") and python == Path(sys.executable):
        return f"install opconform's extra [{missing}]"
    if missing:
        return f"put '{missing}' beside {backend.layers[0].document.path}, or install it for {python}"
    return f"mend what {backend.layers[0].document.path} imports, so that {python} can load it"
