"""A recorded call as a kernel and a reference."""

from __future__ import annotations

import contextlib
import functools
import inspect
import keyword
from dataclasses import dataclass, field
from typing import Any, Callable, Iterator, Sequence

import torch
from torch_tracer.calls import Call, tensors_in
from torch_tracer.ledger import wide_dtype

from opconform.api.host import Host, host_of
from opconform.api.models.recorded import Kind, Replay

from .compiled import Compiler
from .orders import in_one_order
from .plain_forms import FACTORIES, FUSED, OF_THE_CPU
from .seen import Seen, outputs_of
from .snapshots import unseen
from .state import State
from .watcher import Watcher

CPU = torch.device("cpu")


@functools.lru_cache(maxsize=None)
def host_on(device: Any) -> Host:
    found = host_of([torch.empty(0, device=device)])
    assert found
    return found[1]


@dataclass
class Replays:
    """A `Run`."""

    name: str
    calls: Sequence[Seen]
    notices: list[str]
    # None for each call's own.
    target: Any
    with_compiler: Compiler | None
    _is_in_kernel: bool = field(default=False, init=False)

    @property
    def main_device(self) -> Any:
        return self.target or next((call.device for call in self.calls if call.device), CPU)

    @property
    def device(self) -> str:
        return str(self.main_device)

    @property
    def compiler(self) -> str:
        return self.with_compiler.name if self.with_compiler else ""

    @property
    def host(self) -> Host:
        return host_on(self.main_device)

    @contextlib.contextmanager
    def replaying(self) -> Iterator[None]:
        """The recorded tensors have been cast already, if the model ran under autocast."""
        compiling = self.with_compiler.compiling() if self.with_compiler else contextlib.nullcontext()
        with torch._C._DisableAutocast(), torch.inference_mode(False), compiling:
            yield

    def parts(self, replayed: Callable[[], Any]) -> Sequence[Seen]:
        if self.with_compiler:
            return []

        def is_wanted() -> bool:
            return self._is_in_kernel or torch._C._current_autograd_node() is not None

        watcher = Watcher(State(), differentiates=False, is_wanted=is_wanted)
        with watcher.watching():
            replayed()
        return [call for call in watcher.calls.values() if call.kind is Kind.OP]

    def replay(self, call: Seen) -> Replay:
        device = self.target or call.device or CPU
        with unseen():
            tensors = {id(snapshot): snapshot.tensor() for snapshot in call.snapshots}
        args, kwargs = call.arguments(lambda a: tensors.get(id(a), self._moved(a, call)))
        kernel = _Signed(call, functools.partial(self._kernel, call, device))
        reference = _Signed(call, functools.partial(_reference, call))
        written = [tensors[id(snapshot)] for snapshot in call.written]
        results = [call.outputs[index] for index in sorted(call.judged)]
        return Replay(kernel, reference, args, kwargs, written, results, host_on(device))

    def _moved(self, argument: Any, call: Seen) -> Any:
        is_own = isinstance(argument, torch.device) and argument.type == (call.device or CPU).type
        return self.target if is_own and self.target else argument

    def _kernel(self, call: Seen, device: Any, args: Any, kwargs: Any) -> tuple[Any, ...]:
        placed: dict[int, Any] = {}
        for snapshot, tensor in zip(call.snapshots, tensors_in([*args, *kwargs.values()])):
            if snapshot.is_variable and tensor.is_leaf and snapshot not in call.written:
                # As in the model, whose forward pass may take another kernel for it.
                tensor.requires_grad_()
            # A scalar or an index may stay on the CPU beside a device's tensors.
            placed[id(snapshot)] = tensor.cpu() if call.device and snapshot.device == CPU else tensor
        args, kwargs = call.arguments(lambda a: placed.get(id(a), self._moved(a, call)))
        kwargs = _resizable(call, kwargs)
        function, given = _function(call), (args, kwargs)
        if call.op in OF_THE_CPU and device != CPU:
            function, args, kwargs = OF_THE_CPU[call.op], (), Call.of(function, args, kwargs).arguments
        elif not call.snapshots and "device" in _keywords(call):
            kwargs["device"] = device
        with contextlib.ExitStack() as stack:
            if call.autocast:
                stack.enter_context(torch.autocast(device.type, call.autocast))
            stack.callback(setattr, self, "_is_in_kernel", False)
            self._is_in_kernel = True
            run = self.with_compiler.run if self.with_compiler else lambda f, a, k: f(*a, **k)
            result = run(function, args, kwargs)
        outputs = _judged(call, given, result, is_kernel=True)
        # A transfer's result is on the CPU, and is read where the others are.
        return tuple(output.to(device) if call.device and output.is_cpu else output for output in outputs)


def _keywords(call: Seen) -> list[str]:
    return (
        [] if call.kind is Kind.FUNCTION else [a.name for a in call.target._schema.arguments if a.kwarg_only]
    )


def _function(call: Seen) -> Any:
    return call.target.apply if call.kind is Kind.FUNCTION else call.target


def _resizable(call: Seen, kwargs: dict[str, Any]) -> dict[str, Any]:
    """An op enlarges an empty `out`, and cannot if its memory is NumPy's."""
    empty = {name for name, given in call.kwargs.items() if given in call.written and 0 in given.shape}
    return {name: given.clone() if name in empty else given for name, given in kwargs.items()}


def _judged(call: Seen, given: tuple[Any, Any], result: Any, is_kernel: bool) -> tuple[Any, ...]:
    args, kwargs = given
    tensors = dict(zip(call.snapshots, tensors_in([*args, *kwargs.values()])))
    outputs: Sequence[Any] = outputs_of(result, [tensors[snapshot] for snapshot in call.written])
    if call.kind is Kind.OP:
        outputs = in_one_order(Call.of(call.target, args, kwargs), outputs, is_kernel)
    return tuple(outputs[index] for index in sorted(call.judged))


def _reference(call: Seen, args: Any, kwargs: Any) -> tuple[Any, ...]:
    """For the tracer, which puts each op's rule in its place."""
    kwargs = _resizable(call, kwargs)
    if call.kind is Kind.OP and call.op in FACTORIES:
        values = FACTORIES[call.op](**Call.of(call.target, args, kwargs).arguments)
        return (torch.from_numpy(values).to(wide_dtype(getattr(torch, call.outputs[0]))),)
    if call.kind is Kind.OP and call.op in FUSED:
        result = FUSED[call.op](**Call.of(call.target, args, kwargs).arguments)
    else:
        with torch.autocast("cpu", call.autocast) if call.autocast else contextlib.nullcontext():
            result = _function(call)(*args, **kwargs)
    return _judged(call, (args, kwargs), result, is_kernel=False)


class _Signed:
    """Has the op's name and those of its arguments, which a report calls its tensors by."""

    def __init__(self, call: Seen, function: Callable[[Any, Any], Any]) -> None:
        self._function, self.__name__ = function, call.op
        names = (f"{name}_" if keyword.iskeyword(name) else name for name in call.names)
        self.__signature__ = inspect.Signature(
            [inspect.Parameter(name, inspect.Parameter.POSITIONAL_ONLY) for name in names]
        )

    def __call__(self, /, *args: Any, **kwargs: Any) -> Any:
        return self._function(args, kwargs)
