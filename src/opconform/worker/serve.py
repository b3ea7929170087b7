"""The worker's loop: start one adapter, then answer requests until the harness goes."""

from __future__ import annotations

import contextlib
import faulthandler
import gc
import importlib
import importlib.util
import os
import platform
import resource
import sys
import warnings
from typing import Any, Callable, Mapping

import numpy as np

from opconform.worker import jobs, protocol, timing
from opconform.worker.adapter import Adapter, Unavailable
from opconform.worker.arrays import ArraysAdapter

_ACTIONS: dict[str, Callable[[Adapter, Mapping[str, Any], Mapping[str, Any]], dict[str, Any]]] = {
    "check": jobs.check,
    "time": timing.time_round,
}


def _start(config: Mapping[str, Any]) -> tuple[Adapter, dict[str, Any]]:
    sys.path[:0] = config["folders"]
    kind: Any = ArraysAdapter
    for depth, path in enumerate(config["adapters"]):
        found: Any = importlib.util.spec_from_file_location(f"adapter_{depth}", path)
        module = sys.modules[found.name] = importlib.util.module_from_spec(found)
        found.loader.exec_module(module)
        kind, sys.modules["parent_adapter"] = module.Adapter, module
    adapter = kind(config["options"])
    modules = {"np": np, **adapter.names}
    for name in config["imports"]:
        imported = importlib.import_module(name)
        modules[name.partition(".")[0]] = sys.modules[name.partition(".")[0]]
        modules[name.rpartition(".")[2]] = imported
    return adapter, modules


def _is_spent(adapter: Adapter) -> bool:
    """After a failed assertion or a bad address on a GPU, every later call in the process raises too."""
    try:
        adapter.wait([])
    except Exception:
        return True
    return False


def main(request_fd: int, reply_fd: int) -> None:
    faulthandler.enable()
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    warnings.simplefilter("ignore")
    for fd in (request_fd, reply_fd):
        os.set_inheritable(fd, False)
    with open(request_fd, "rb") as requests, open(reply_fd, "wb") as replies, contextlib.suppress(EOFError):

        def send(message: dict[str, Any]) -> None:
            peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (
                1 if sys.platform == "darwin" else 1024
            )
            replies.write(protocol.encode({**message, "peak_memory": peak}))
            replies.flush()

        try:
            adapter, modules = _start(protocol.decode(requests.read))
        except Unavailable as error:
            return send({"unavailable": error.args[0], "remedy": error.args[1]})
        except (Exception, SystemExit) as error:
            missing = error.name if isinstance(error, ModuleNotFoundError) else None
            return send({"unavailable": f"{type(error).__name__}: {error}", "missing": missing})
        # A framework's import leaves millions of objects, which every full collection would walk.
        gc.freeze()
        gc.set_threshold(20_000)
        versions = {**adapter.versions, "numpy": np.__version__, "python": platform.python_version()}
        send(
            {
                "versions": versions,
                "device": adapter.device,
                "routes": dict(adapter.routes),
                "subsets": adapter.subsets,
            }
        )
        while True:
            job = protocol.decode(requests.read)
            try:
                reply = _ACTIONS[job["do"]](adapter, modules, job)
            except Exception as error:
                reply = {**jobs.failure(error, job), "spent": _is_spent(adapter)}
            send(reply)
