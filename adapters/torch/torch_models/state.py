"""Puts back what a model's run has changed."""

from __future__ import annotations

import contextlib
import types
from typing import Any

import torch
from torch_tracer.ledger import geometry, storage_of

from opconform.api.errors import WrongCall

from .snapshots import oddity, span, unseen

_NO_DATA = (type, types.ModuleType, types.FunctionType, types.MethodType)


class State(contextlib.ExitStack):
    """Each method notes how something is now. On exit it is so again."""

    def __init__(self) -> None:
        super().__init__()
        # By id. Holding them keeps the ids apart.
        self._kept: dict[int, Any] = {}
        self._written: set[Any] = set()
        # The memory that the run itself has made.
        self._own: set[int] = set()

    def __exit__(self, *failure: Any) -> Any:
        with unseen():
            return super().__exit__(*failure)

    def keep(self, value: Any, in_module: bool = False) -> None:
        """An argument such as a cache, or a module. Other objects in a module may lead anywhere."""
        if id(value) in self._kept or isinstance(value, _NO_DATA):
            return
        self._kept[id(value)] = value
        if isinstance(value, torch.Tensor):
            self._keep_tensor(value)
        elif isinstance(value, torch.Generator):
            self.callback(value.set_state, value.get_state())
        elif isinstance(value, torch.nn.Module):
            self.keep(vars(value), in_module=True)
            self.keep_tensors(value, recurse=False)
        elif isinstance(value, (dict, list, set, tuple)):
            contents = dict(value) if isinstance(value, dict) else list(value)
            self.callback(_refill, value, contents)
            for part in contents.values() if isinstance(contents, dict) else contents:
                self.keep(part, in_module)
        elif not in_module and hasattr(value, "__dict__"):
            self.keep(vars(value))

    def keep_tensors(self, module: Any, recurse: bool = True) -> None:
        for tensor in (*module.parameters(recurse), *module.buffers(recurse)):
            self.keep(tensor)
        # Not every kernel that updates statistics declares it.
        for buffer in module.buffers(recurse):
            self.before_write(buffer)

    def made(self, tensor: Any) -> None:
        self._own.add(storage_of(tensor))

    def before_write(self, tensor: Any) -> None:
        if oddity(tensor) or storage_of(tensor) in self._own:
            return
        if (key := (storage_of(tensor), geometry(tensor))) in self._written:
            return
        self._written.add(key)
        with unseen():
            owner, memory = tensor if tensor._base is None else tensor._base, span(tensor)
            if not owner.is_inference():
                # A graph that the caller has yet to differentiate would notice another version.
                self.callback(torch._C._autograd._unsafe_set_version_counter, (owner,), (owner._version,))
            if not owner.requires_grad:
                self.callback(_without_history, owner)
            self.callback(_reshape, tensor, tensor.detach())
            self.callback(_overwrite, memory, memory.clone())

    def _keep_tensor(self, tensor: Any) -> None:
        if torch.nn.parameter.is_lazy(tensor):
            raise WrongCall("the model has lazy modules, which a run would change; call it once beforehand")
        if tensor.is_leaf and tensor.requires_grad:
            self.callback(setattr, tensor, "grad", tensor.grad)
        if not oddity(tensor):
            with unseen():
                self.callback(_reshape, tensor, tensor.detach())


def _refill(container: Any, contents: Any) -> None:
    def ids(found: Any) -> list[int]:
        return list(map(id, [*found, *found.values()] if isinstance(found, dict) else found))

    if ids(container) != ids(contents):
        container.clear()
        (container.extend if isinstance(container, list) else container.update)(contents)


def _overwrite(memory: Any, values: Any) -> None:
    with torch.inference_mode(memory.is_inference()):
        memory.copy_(values)


def _reshape(tensor: Any, alias: Any) -> None:
    """After `unsqueeze_`, `resize_` or an assignment to `data`."""
    if (storage_of(tensor), geometry(tensor)) != (storage_of(alias), geometry(alias)):
        tensor.data = alias


def _without_history(tensor: Any) -> None:
    if tensor.requires_grad:
        tensor.detach_()
