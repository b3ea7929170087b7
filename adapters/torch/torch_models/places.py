"""Where in a model a call is made."""

from __future__ import annotations

import inspect
import os
import sysconfig
from typing import Any

import torch

from opconform.files import PACKAGE

_TORCH = os.path.dirname(torch.__file__) + os.sep
_LAYERS = os.path.join(_TORCH, "nn", "modules", "")
_OURS = (os.path.dirname(__file__) + os.sep, f"{PACKAGE}{os.sep}")
_PLUMBING = (_TORCH, *_OURS, os.path.join(sysconfig.get_path("stdlib"), "contextlib.py"))


class Places:
    def __init__(self) -> None:
        # By id. Each module is held beside its path, so that no other gets its id.
        self._paths: dict[int, tuple[str, Any]] = {}
        # The frame that calls the model.
        self.base: Any = None

    def add(self, module: Any, name: str | None = None) -> None:
        """One without a name counts as part of the module that calls it, or else goes by its class."""
        if name is not None or self._walk()[0] is None:
            name = type(module).__name__ if name is None else name
            taken = {path for path, _ in self._paths.values()}
            names = (name, *(f"{name}#{number}" for number in range(2, len(taken) + 2)))
            for path, inner in module.named_modules(prefix=next(n for n in names if n not in taken)):
                steps = (step for step in path.split(".") if step != "_orig_mod")
                self._paths.setdefault(id(inner), (".".join(steps), inner))

    def here(self) -> tuple[str, str]:
        """The innermost module's path, and the innermost line outside PyTorch, or else in its layers."""
        module, source = self._walk()
        return module or "", source

    def _walk(self) -> tuple[str | None, str]:
        module, own, layer = None, "", ""
        frame = inspect.currentframe()
        while frame and frame is not self.base and (module is None or not own):
            file, function = frame.f_code.co_filename, frame.f_code.co_name
            if module is None and function in ("forward", "_call_impl"):
                module, _ = self._paths.get(id(frame.f_locals.get("self")), (None, None))
            if not own and not file.startswith(_PLUMBING) and function != "__torch_dispatch__":
                own = f"{file}:{frame.f_lineno}"
            if not layer and file.startswith(_LAYERS):
                layer = f"{file}:{frame.f_lineno}"
            frame = frame.f_back
        return module, own or layer
