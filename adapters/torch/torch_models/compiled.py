"""One call as one graph of torch.compile."""

from __future__ import annotations

import contextlib
import types
from typing import Any, Callable, Iterator

import torch
import torch_modes
from torch_tracer.calls import mapped

from opconform.api.errors import WrongCall
from opconform.errors import suggest
from opconform.worker.adapter import Unavailable, Unsupported


def _call(function: Any, args: Any, kwargs: Any) -> Any:
    return function(*args, **kwargs)


class Compiler:
    """Calls that differ only in their values, as in a model's layers, share one compilation."""

    def __init__(self, backend: Any) -> None:
        backend = "inductor" if backend is True else backend
        known = torch.compiler.list_backends(exclude_tags=())
        if not callable(backend) and not (isinstance(backend, str) and backend in known):
            raise WrongCall(
                f"compile: expected True, False or a backend of torch.compile, not {backend!r}"
                + suggest(backend, known)
            )
        self.name = (
            backend if isinstance(backend, str) else getattr(backend, "__name__", type(backend).__name__)
        )
        self._backend = torch._dynamo.lookup_backend(backend)
        self._functions: dict[Any, Any] = {}
        self._runs = 0

    def require(self, device: Any) -> None:
        if self.name == "inductor" and device.type == "cpu":
            try:
                torch_modes.need_cpp_compiler()
            except Unavailable as error:
                raise WrongCall(f"compile: {'; '.join(error.args)}") from None

    @contextlib.contextmanager
    def compiling(self) -> Iterator[None]:
        """These caches know an op by its name, and would replay a lowering that it had in an earlier run."""
        from torch._functorch import config as functorch
        from torch._inductor import config as inductor

        with inductor.patch(fx_graph_cache=False, fx_graph_remote_cache=False):  # noqa: SIM117
            with functorch.patch(enable_autograd_cache=False, enable_remote_autograd_cache=False):
                yield

    def run(self, function: Callable[..., Any], args: Any, kwargs: Any) -> Any:
        key = function, repr(mapped(_layout, [args, list(kwargs.items())])), torch.is_grad_enabled()
        if key not in self._functions:
            # Recompilations are counted by code object.
            code = _call.__code__.replace(co_name=f"call_{len(self._functions)}")
            self._functions[key] = torch.compile(
                types.FunctionType(code, dict(globals())),
                backend=self._counted,
                fullgraph=True,
                dynamic=False,
            )
        self._runs = 0
        try:
            result = self._functions[key](function, args, kwargs)
        except (torch._dynamo.exc.Unsupported, torch._dynamo.exc.UserError) as error:
            raise Unsupported(f"torch.compile would run it eagerly: {str(error).splitlines()[0]}") from None
        if not self._runs:
            raise Unsupported("torch.compile ran no compiled graph")
        return result

    def _counted(self, graph: Any, examples: Any) -> Callable[..., Any]:
        compiled = self._backend(graph, examples)

        def counted(*arguments: Any) -> Any:
            self._runs += 1
            return compiled(*arguments)

        return counted


def _layout(argument: Any) -> Any:
    if not isinstance(argument, torch.Tensor):
        return argument
    return argument.dtype, argument.shape, argument.stride(), argument.device, argument.requires_grad
