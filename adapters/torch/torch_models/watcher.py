"""Sees each op and autograd.Function that a model calls, and lets it run as it would."""

from __future__ import annotations

import contextlib
import inspect
import threading
from typing import Any, Callable, Iterator, Sequence

import torch
from torch._C import DispatchKey
from torch.autograd.function import _SingleLevelFunction
from torch.utils._python_dispatch import TorchDispatchMode
from torch_tracer.calls import Call, leaves, tensors_in
from torch_tracer.ledger import storage_of

from opconform.api.models.recorded import Kind

from . import obstacles
from .places import Places
from .seen import Seen, outputs_of, spelt
from .snapshots import Snapshot, dtype_name, has_own_ops, oddity, unseen
from .state import State


class Watcher(TorchDispatchMode):  # type: ignore[misc]
    supports_higher_order_operators = True

    def __init__(
        self, state: State, differentiates: bool, is_wanted: Callable[[], bool] = lambda: True
    ) -> None:
        super().__init__()
        self.places, self.state = Places(), state
        self.calls: dict[Any, Seen] = {}
        # The op that raised, if one did, and its exception.
        self.raised: tuple[Seen, Exception] | None = None
        self._differentiates, self._is_wanted = differentiates, is_wanted
        self._pool: dict[Any, Any] = {}
        # By their memory, the outputs that are judged only if the model reads them, such as a saved mean.
        self._unread: dict[int, tuple[Seen, int, Any]] = {}
        # The autograd.Functions under way, each with the calls that it has made.
        self._inside: list[list[Seen]] = []

    @classmethod
    def _should_skip_dynamo(cls) -> bool:
        # Otherwise the first op imports torch._dynamo, which takes seconds.
        return False

    @contextlib.contextmanager
    def watching(self) -> Iterator[None]:
        """Each Function's `apply` passes through this class, even one that was looked up beforehand."""
        thread = threading.get_ident()

        def apply(function: Any, *args: Any, **kwargs: Any) -> Any:
            run = super(_SingleLevelFunction, function).apply
            # PyTorch makes such a Function for each custom op, which is seen as an op.
            is_generated = function.__name__.startswith("GeneratedBackwardFor_")
            if is_generated or threading.get_ident() != thread or torch._C._are_functorch_transforms_active():
                return run(*args, **kwargs)
            return self._function(function, run, args, kwargs)

        _SingleLevelFunction.apply = classmethod(apply)
        try:
            with self:
                yield
        finally:
            del _SingleLevelFunction.apply

    def read(self, tensors: Sequence[Any]) -> None:
        for tensor in tensors:
            if not oddity(tensor) and (found := self._unread.pop(storage_of(tensor), None)):
                found[0].judged.add(found[1])

    def __torch_dispatch__(self, op: Any, types: Any, args: Any = (), kwargs: Any = None) -> Any:
        kwargs = kwargs or {}
        if not isinstance(op, torch._ops.OpOverload):
            seen = Seen(Kind.OP, op, f"higher_order.{op.name()}", obstacle="it runs a function of its own")
            self._open(seen, (), (), {}, False)
            return self._run(seen, lambda: op(*args, **kwargs), [])
        if obstacles.is_composite(op):
            # Autograd has already taken such an op apart, unless it is off.
            with torch._C.DisableTorchFunction(), self:
                return op._op_dk(DispatchKey.CompositeImplicitAutograd, *args, **kwargs)
        call = Call.of(op, args, kwargs)
        for tensor in call.written:
            self.state.before_write(tensor)
        self.state.keep(call.arguments.get("generator"))
        is_subclass = any(map(has_own_ops, call.tensors))
        if obstacles.computes_nothing(call) or not self._is_wanted():
            return NotImplemented if is_subclass else self._unrecorded(call, op(*args, **kwargs))
        self.read(call.tensors)
        seen = Seen(Kind.OP if call.is_aten else Kind.CUSTOM_OP, op, call.label, obstacle=obstacles.of(call))
        # Gradients are off inside a custom op's own autograd node, and so is forward mode.
        in_own_node = not (call.is_aten or self._inside or torch._C._is_fwd_grad_enabled())
        has_graph = (torch.is_grad_enabled() or in_own_node) and not torch.is_inference_mode_enabled()
        names = [argument.name for argument in op._schema.arguments]
        snapshots = self._open(seen, names, args, kwargs, has_graph and not call.reads_only_shapes)
        seen.written = [snapshots[id(tensor)] for tensor in call.written if id(tensor) in snapshots]
        if is_subclass:
            # The subclass takes over, and the ops that it calls come back here.
            self._keep(seen)
            return NotImplemented
        return self._run(seen, lambda: op(*args, **kwargs), call.written, call.tensors)

    def _unrecorded(self, call: Call, result: Any) -> Any:
        if obstacles.leaves_unfilled(call) and not oddity(result):
            self.state.made(result)
            # Later calls get this memory, and their record must not depend on what it held.
            with unseen(), torch.inference_mode(result.is_inference()):
                result.detach().zero_()
        return result

    def _function(self, function: Any, run: Callable[..., Any], args: Any, kwargs: Any) -> Any:
        seen = Seen(Kind.FUNCTION, function, function.__name__, obstacle=obstacles.of_function(args, kwargs))
        tensors = tensors_in([*args, *kwargs.values()])
        snapshots = self._open(seen, _parameters(function, len(args)), args, kwargs, torch.is_grad_enabled())
        kind = (seen.device or torch.device("cpu")).type
        if torch.amp.is_autocast_available(kind) and torch.is_autocast_enabled(kind):
            seen.autocast = torch.get_autocast_dtype(kind)
        versions = {id(tensor): tensor._version for tensor in tensors if not tensor.is_inference()}
        self._inside.append([])
        try:
            result = run(*args, **kwargs)
        finally:
            inner = self._inside.pop()
        written = [t for t in tensors if id(t) in versions and t._version != versions[id(t)]]
        seen.written = [snapshots[id(tensor)] for tensor in written if id(tensor) in snapshots]
        seen.dtypes.update(dtype for part in inner for dtype in part.dtypes)
        seen.obstacle = seen.obstacle or next((part.obstacle for part in inner if part.obstacle), "")
        outputs = outputs_of(result, written)
        self._close(seen, outputs)
        has_graph = [index for index, tensor in enumerate(outputs) if tensor.requires_grad]
        seen.judged = set(has_graph or range(len(outputs)))
        seen.is_differentiable &= bool(has_graph)
        if outputs:
            self._keep(seen)
        return result

    def _open(self, seen: Seen, names: Sequence[str], args: Any, kwargs: Any, has_graph: bool) -> Any:
        """Notes the arguments before the call can change them, and gives their snapshots by id."""
        seen.module, seen.source = self.places.here()
        given = list(leaves([*args, *kwargs.values()]))
        tensors = {id(tensor): tensor for tensor in tensors_in(given)}
        with unseen():
            name = seen.label if seen.kind is Kind.FUNCTION else str(seen.target)
            seen.text, seen.names = spelt(name, names, args, kwargs), names[: len(args)]
            seen.obstacle = next(filter(None, map(oddity, tensors.values())), seen.obstacle)
            seen.dtypes.update(map(dtype_name, tensors.values()))
            seen.device = next((t.device for t in tensors.values() if not t.is_cpu), None)
            is_variable = {
                i: self._differentiates and has_graph and t.requires_grad for i, t in tensors.items()
            }
            seen.is_differentiable = any(is_variable.values())
            if seen.obstacle:
                return {}
            snapshots = {i: Snapshot(tensor, is_variable[i], self._pool) for i, tensor in tensors.items()}
        seen.args, seen.kwargs = args, kwargs
        seen.args, seen.kwargs = seen.arguments(lambda argument: snapshots.get(id(argument), argument))
        return snapshots

    def _run(
        self, seen: Seen, run: Callable[[], Any], written: Sequence[Any], given: Sequence[Any] = ()
    ) -> Any:
        try:
            result = run()
        except Exception as error:
            self.raised = seen, error
            raise
        outputs = outputs_of(result, written)
        if not any(oddity(tensor) or tensor.numel() for tensor in outputs):
            return result
        self._close(seen, outputs)
        seen = self._keep(seen)
        memories = {storage_of(tensor) for tensor in given if not oddity(tensor)}
        for index, tensor in enumerate(outputs):
            is_new = not oddity(tensor) and storage_of(tensor) not in memories
            if is_new:
                self.state.made(tensor)
            if is_new and index and seen.kind is Kind.OP and isinstance(result, tuple):
                self._unread[storage_of(tensor)] = seen, index, tensor.untyped_storage()
            else:
                seen.judged.add(index)
        return result

    def _close(self, seen: Seen, outputs: Sequence[Any]) -> None:
        seen.outputs = list(map(dtype_name, outputs))
        seen.dtypes.update(seen.outputs)
        seen.device = seen.device or next((t.device for t in outputs if not t.is_cpu), None)
        seen.obstacle = seen.obstacle or next(filter(None, map(oddity, outputs)), "")
        seen.obstacle = seen.obstacle or obstacles.of_dtypes(seen.dtypes)
        seen.is_differentiable &= any(t.is_floating_point() or t.is_complex() for t in outputs)

    def _keep(self, seen: Seen) -> Seen:
        first = self.calls.setdefault(seen.key(), seen)
        first.times += first is not seen
        for inner in self._inside:
            inner.append(first)
        return first


def _parameters(function: Any, count: int) -> list[str]:
    """Of a Function's `forward`, without its context."""
    found = inspect.signature(function.forward).parameters.values()
    names = [p.name for p in found if p.kind in (p.POSITIONAL_ONLY, p.POSITIONAL_OR_KEYWORD)]
    names = names[function.setup_context is _SingleLevelFunction.setup_context :]
    return [*names, *(f"arg{index}" for index in range(len(names), count))]
