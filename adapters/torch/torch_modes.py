"""PyTorch's execution modes, each with the proof that it served a call."""

from __future__ import annotations

import os
import types
from dataclasses import replace
from typing import Any, Callable, Mapping, Sequence

import torch

from opconform.worker.adapter import Call, Unavailable, Unsupported

_KEPT = 256


def make_deterministic() -> None:
    if not hasattr(torch, "is_deterministic_algorithms_warn_only_enabled"):
        raise Unavailable("this PyTorch is too old for option 'deterministic'", "use torch 1.11 or later")
    # cuBLAS is deterministic only with a fixed workspace.
    os.environ.setdefault("CUBLAS_WORKSPACE_CONFIG", ":4096:8")
    torch.backends.cudnn.benchmark = False
    torch.use_deterministic_algorithms(True)


def prove_deterministic() -> None:
    if (
        torch.is_deterministic_algorithms_warn_only_enabled()
        or not torch.are_deterministic_algorithms_enabled()
    ):
        make_deterministic()
        raise Unsupported("deterministic algorithms were switched off during the call")


class Compiler:
    """Runs a binding as one graph of torch.compile, and counts the runs of that graph."""

    def __init__(self, options: Mapping[str, Any]) -> None:
        if not hasattr(torch, "compile"):
            raise Unavailable("this PyTorch has no torch.compile", "use torch 2.0 or later")
        os.environ.setdefault(
            "TORCHINDUCTOR_CACHE_DIR", os.path.join(options["cache_folder"], "compiled", "torch")
        )
        self.name = "inductor" if options["compile"] is True else options["compile"]
        if self.name not in (names := torch.compiler.list_backends(exclude_tags=())):
            raise Unavailable(
                f"torch.compile has no backend {self.name!r}",
                f"set option 'compile' to true, or to one of {', '.join(names)}",
            )
        if self.name == "inductor" and options.get("device", "cpu") == "cpu":
            need_cpp_compiler()
        self.functions: dict[Any, Any] = {}
        self.runs = 0

    def compiled(self, call: Call) -> Call:
        if call.quantity not in ("forward", "backward"):
            raise Unsupported("a function from torch.compile has no second derivative or forward mode")
        if call.route not in ("", "accumulate", "in_place", "in_place_view"):
            raise Unsupported(f"the form {call.route} is not compiled")
        return replace(call, invoke=lambda f, arguments: self._invoke(call, f, arguments))

    def _invoke(self, call: Call, function: Any, arguments: Sequence[Any]) -> Any:
        layouts = [(t.shape, t.stride(), t.storage_offset(), t.requires_grad) for t in call.tensors.values()]
        key = call.signature([t.dtype for t in call.tensors.values()], layouts)
        if key not in self.functions:
            if len(self.functions) >= _KEPT:
                self.functions.clear()
                torch.compiler.reset()
            # Recompilations are counted by code object, and past 8 the function runs eagerly.
            code = function.__code__.replace(co_name=f"binding_{len(self.functions)}")
            self.functions[key] = torch.compile(
                types.FunctionType(code, dict(function.__globals__)),
                backend=self._backend,
                fullgraph=True,
                dynamic=False,
            )
        self.runs = 0
        try:
            result = self.functions[key](*arguments)
        except torch._dynamo.exc.Unsupported as error:
            raise Unsupported(
                f"torch.compile would run a part eagerly: {str(error).splitlines()[0]}"
            ) from None
        if not self.runs:
            raise Unsupported("torch.compile ran no compiled graph")
        return result

    def _backend(self, graph: Any, examples: Sequence[Any]) -> Callable[..., Any]:
        compiled = torch._dynamo.lookup_backend(self.name)(graph, examples)

        def counted(*arguments: Any) -> Any:
            self.runs += 1
            return compiled(*arguments)

        return counted


def need_cpp_compiler() -> None:
    from torch._inductor import cpp_builder, exc

    try:
        cpp_builder.get_cpp_compiler()
    except exc.InvalidCxxCompiler:
        raise Unavailable("Inductor finds no C++ compiler", "install g++, or name one in CXX") from None
