"""tinygrad: every input is a buffer of its own, so that no value is folded into a kernel as a constant."""

from __future__ import annotations

import importlib.metadata
import os
import re
import shutil
import subprocess
from typing import Any, ClassVar, Collection, Mapping, Sequence

from opconform.worker import adapter
from opconform.worker.adapter import Call, Unavailable
from opconform.worker.layouts import Placed

# What it takes to find and start a compiler.
_SYSTEM_VARIABLES = ("PATH", "HOME", "TMPDIR", "LD_LIBRARY_PATH", "DYLD_LIBRARY_PATH")


class Adapter(adapter.Adapter):
    routes: ClassVar[Mapping[str, Sequence[str]]] = {
        "forward": [""],
        "backward": [""],
        "double_backward": [""],
    }

    def __init__(self, options: Mapping[str, Any]) -> None:
        super().__init__(options)
        _keep_only({*_SYSTEM_VARIABLES, *options["variables"]})
        # It reads its settings as it is imported.
        import tinygrad

        self.Tensor = tinygrad.Tensor
        self.names.update(Tensor=tinygrad.Tensor, nn=tinygrad.nn)
        self.versions["tinygrad"] = importlib.metadata.version("tinygrad")
        self.device = tinygrad.Device.DEFAULT
        if self.device == "CPU":
            self.versions["clang"] = _clang_version()

    def tensor(self, placed: Placed, dtype: str) -> Any:
        # An array without axes would become a constant.
        return self.Tensor(placed.view().flatten(), dtype=dtype).realize().reshape(placed.shape)

    def array(self, tensor: Any) -> tuple[Any, str]:
        if not isinstance(tensor, self.Tensor):
            raise TypeError(f"the binding returned a {type(tensor).__name__}, not a tensor")
        values = tensor.numpy()
        return values, "bfloat16" if tensor.dtype.name == "__bf16" else values.dtype.name

    def compute(self, call: Call) -> Sequence[Any]:
        results = super().compute(call)
        # Together, so that what they share is computed once.
        if tensors := [result for result in results if isinstance(result, self.Tensor)]:
            self.Tensor.realize(*tensors)
        return results

    def backward(self, call: Call) -> Sequence[Any]:
        return _gradients(call.smooth(*call.xs), call.floats(call.gy), call.xs)

    def double_backward(self, call: Call) -> Sequence[Any]:
        return _gradients(self.backward(call), call.vs, [*call.xs, *call.floats(call.gy)])


def _keep_only(names: Collection[str]) -> None:
    """tinygrad takes over a hundred settings from variables with plain names, such as HALF, IMAGE and CC."""
    for name in list(os.environ):
        if name not in names:
            del os.environ[name]


def _clang_version() -> str:
    program = os.environ.get("CC", "clang")
    if not shutil.which(program):
        raise Unavailable(
            f"tinygrad compiles its kernels with {program}, which is not on the PATH",
            "install clang (Debian: clang), or name yours as CC under `env` in a backend file",
        )
    said = subprocess.run([program, "--version"], capture_output=True, text=True, check=True).stdout
    found = re.search(r"version (\S+)", said)
    return found[1] if found else "unknown"


def _gradients(outputs: Sequence[Any], weights: Sequence[Any], inputs: Sequence[Any]) -> list[Any]:
    each = [y.gradient(*inputs, gradient=weight) for y, weight in zip(outputs, weights)]
    return [sum(parts[1:], parts[0]) for parts in zip(*each)]
