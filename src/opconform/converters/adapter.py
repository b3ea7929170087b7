"""A converter's adapter: trace the binding to an ONNX graph, then run that graph on a runtime."""

from __future__ import annotations

import importlib.machinery
import importlib.metadata
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, ClassVar, Protocol

import numpy as np

from opconform.checks import CONSTANT_WEIGHTS
from opconform.converters.store import Store
from opconform.dtypes import carrier_of
from opconform.worker import adapter
from opconform.worker.adapter import Call, Unavailable
from opconform.worker.layouts import Placed
from opconform.worker.reads import READS, is_installed

RUNTIMES = ("cpu", "wasm", "webgl", "webgpu")
# The options that do not change a graph, so that backends which differ only in these share theirs.
_NO_PART = ("runtime", "gpu_flags", "npm_folder", "cache_folder")
_MODULES = tuple(importlib.machinery.all_suffixes())


class Runtime(Protocol):
    versions: dict[str, str]
    device: str

    def run(self, model: bytes, inputs: Mapping[str, Any]) -> Sequence[Any]:
        """An input that the graph does not have is passed over."""


class Adapter(adapter.Adapter):
    """Its tensors are NumPy arrays; only `export` meets the framework."""

    routes: ClassVar[Mapping[str, Sequence[str]]] = {"forward": ["", CONSTANT_WEIGHTS.name]}
    # The distributions that a graph depends on, the framework first.
    packages: ClassVar[Sequence[str]] = ()

    def __init__(self, options: Mapping[str, Any]) -> None:
        super().__init__(options)
        try:
            self.versions.update({name: importlib.metadata.version(name) for name in self.packages})
            self.runtime = _runtime(options)
        except ModuleNotFoundError as error:
            raise Unavailable(f"{error.name} is not installed", "install opconform's extra [onnx]") from None
        settings = {name: value for name, value in options.items() if name not in _NO_PART}
        self.exporter = repr([self.versions, settings, _code()])
        self.store = Store(Path(options["cache_folder"], "compiled", "onnx"))
        self.versions.update(self.runtime.versions)
        self.device = self.runtime.device

    def export(self, call: Call, inputs: Sequence[str]) -> bytes:
        """The binding as a graph with these inputs, under these names; the other tensors are constants.

        Raises Unsupported for an op that the exporter says it lacks.
        """
        raise NotImplementedError

    def tensor(self, placed: Placed, dtype: str) -> Any:
        if carrier_of(dtype) != dtype:
            raise adapter.Unsupported(f"{dtype} cannot be passed to the runtime")
        return placed.view()

    def array(self, tensor: Any) -> tuple[Any, str]:
        return tensor, tensor.dtype.name

    def forward(self, call: Call) -> Sequence[Any]:
        names = list(call.tensors)[:1] if call.route == CONSTANT_WEIGHTS.name else list(call.tensors)
        inputs = {name: call.tensors[name] for name in names}
        # The trace never sees an input's values, so a graph that froze them cannot pass.
        stand_ins = {name: np.full_like(x, x.dtype.kind == "f") for name, x in inputs.items()}
        traced = replace(call, tensors={**call.tensors, **stand_ins})
        tensors = [(name, x.dtype.name, x.shape, x.tobytes()) for name, x in traced.tensors.items()]
        key = call.signature(self.exporter, names, tensors).hex()
        model = self.store.get(key, lambda: self.export(traced, names), persist=self._is_self_contained(call))
        return self.runtime.run(model, inputs)

    def _is_self_contained(self, call: Call) -> bool:
        """A user's module, adapter or checkout of a framework is under test, and may read anything."""
        shipped = self.options["shipped_folder"]
        is_released = all(is_installed(path) or path.startswith(shipped) for path, _ in _code())
        imports = not call.modules.keys() <= {"np", *self.names} or "import" in call.code["forward"][0]
        return is_released and not imports


def _code() -> list[tuple[str, str]]:
    """The stamps of the modules and packages that are loaded."""
    return sorted(x for x in READS.stamps.copy() if is_installed(x[0]) or x[0].endswith(_MODULES))


def _runtime(options: Mapping[str, Any]) -> Runtime:
    name = options.get("runtime", "cpu")
    if name not in RUNTIMES:
        raise Unavailable(f"there is no runtime {name!r}", f"set option 'runtime' to {', '.join(RUNTIMES)}")
    if name == "cpu":
        from opconform.converters.native import Native

        return Native()
    from opconform.converters.browser import Browser

    return Browser(options)
