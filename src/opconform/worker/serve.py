"""The worker's loop: start one adapter, then answer requests until the harness goes."""

from __future__ import annotations

import contextlib
import faulthandler
import functools
import gc
import importlib
import importlib.util
import os
import platform
import resource
import sys
import tempfile
import time
import types
import warnings
from typing import Any, Mapping, Sequence

import numpy as np

from opconform.checks import FORM_OF, VALUE_CHECKS, Route
from opconform.worker import jobs, protocol, timing
from opconform.worker.adapter import Adapter, Unavailable
from opconform.worker.arrays import ArraysAdapter
from opconform.worker.messages import Abilities, Computed, Measure, NotStarted, Reply, Request, Setup
from opconform.worker.reads import READS


def _listen(compiled: str) -> None:
    """For the files that the kernels come from, which leaves out what is built from those."""
    started, temporary = time.time(), tempfile.gettempdir()

    def is_source(path: str) -> bool:
        is_temporary = path.startswith(temporary) and os.path.getctime(path) > started
        return os.path.exists(path) and not is_temporary and not path.startswith(compiled)

    READS.listen(is_source)


def adapter_class(paths: Sequence[str]) -> Any:
    """Of the last file. Each may import the one before it as `parent_adapter`."""
    kind: Any = ArraysAdapter
    sys.modules["parent_adapter"] = types.ModuleType("parent_adapter")
    vars(sys.modules["parent_adapter"])["Adapter"] = kind
    for depth, path in enumerate(paths):
        found: Any = importlib.util.spec_from_file_location(f"adapter_{depth}", path)
        module = sys.modules[found.name] = importlib.util.module_from_spec(found)
        found.loader.exec_module(module)
        kind, sys.modules["parent_adapter"] = module.Adapter, module
    return kind


def start(setup: Setup) -> tuple[Adapter, dict[str, Any]]:
    _listen(os.path.join(setup.options["cache_folder"], "compiled"))
    sys.path[:0] = setup.folders
    adapter = adapter_class(setup.adapters)(setup.options)
    modules = {"np": np, **adapter.names}
    for name in setup.imports:
        imported = importlib.import_module(name)
        modules[name.partition(".")[0]] = sys.modules[name.partition(".")[0]]
        modules[name.rpartition(".")[2]] = imported
    return adapter, modules


def abilities_of(adapter: Adapter) -> Abilities:
    versions = {**adapter.versions, "numpy": np.__version__, "python": platform.python_version()}
    routes = {c: [Route(name) for name in adapter.routes[c]] for c in VALUE_CHECKS if c in adapter.routes}
    forms = {c: [route for route in FORM_OF if hasattr(adapter.forms, f"{c}_{route.name}")] for c in routes}
    return Abilities(versions, adapter.device, routes, adapter.subsets, forms)


def answer(adapter: Adapter, modules: Mapping[str, Any], request: Request) -> Reply:
    action = jobs.compute if request.measure is Measure.NOTHING else timing.time_round
    try:
        return action(adapter, modules, request)
    except Exception as error:
        return jobs.failure(error, request)


def is_spent(adapter: Adapter) -> bool:
    """After a failed assertion or a bad address on a GPU, every later call in the process raises too."""
    try:
        adapter.wait([])
    except Exception:
        return True
    return False


def _disconnect(fd: int, worker: int) -> None:
    if os.getppid() == worker:
        with open(os.devnull, "r+b") as nothing:
            os.dup2(nothing.fileno(), fd, inheritable=False)


def main(request_fd: int, reply_fd: int) -> None:
    faulthandler.enable()
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    warnings.simplefilter("ignore")
    for fd in (request_fd, reply_fd):
        os.set_inheritable(fd, False)
        # A kernel's forked child that comes back here must not answer in the worker's place.
        os.register_at_fork(after_in_child=functools.partial(_disconnect, fd, os.getpid()))
    told: set[tuple[str, str]] = set()
    with open(request_fd, "rb") as requests, open(reply_fd, "wb") as replies, contextlib.suppress(EOFError):

        def send(message: Reply | Abilities | NotStarted, is_last: bool = False) -> None:
            read = READS.stamps - told
            told.update(read)
            replies.writelines(protocol.pieces((message, list(read), is_last)))
            replies.flush()

        try:
            adapter, modules = start(protocol.decode(requests.read))
        except Unavailable as error:
            return send(NotStarted(*error.args[:2]))
        except (Exception, SystemExit) as error:
            missing = error.name if isinstance(error, ModuleNotFoundError) else None
            return send(NotStarted(f"{type(error).__name__}: {error}", missing=missing))
        # A framework's import leaves millions of objects, which every full collection would walk.
        gc.freeze()
        gc.set_threshold(20_000)
        send(abilities_of(adapter))
        while True:
            reply = answer(adapter, modules, protocol.decode(requests.read))
            send(reply, not isinstance(reply, Computed) and is_spent(adapter))
            # It may be large, and the next call has its own.
            del reply
