"""PyTorch, for a check in the caller's process."""

from __future__ import annotations

import contextlib
import functools
import sys
from typing import Any, Callable, Collection, Iterator, Mapping, Sequence

import parent_adapter
import torch

from opconform.api.host import Held, Host
from opconform.worker.adapter import Call


class Adapter(parent_adapter.Adapter, Host):  # type: ignore[misc]
    why_no_variable = "no tensor has requires_grad=True"

    def __init__(self, options: Mapping[str, Any]) -> None:
        devices = [tensor.device for tensor in options["example"]]
        super().__init__({**options, "device": next((d for d in devices if d.type != "cpu"), "cpu")})

    def is_tensor(self, value: Any) -> bool:
        return isinstance(value, torch.Tensor)

    def is_input(self, value: Any) -> bool:
        # Lengths and scalars often stay on the CPU beside tensors on a GPU.
        return self.is_tensor(value) and value.device == self.target

    def dtype_of(self, tensor: Any) -> str:
        if tensor.is_nested or tensor.is_meta:
            return "nested" if tensor.is_nested else "meta"
        return str(tensor.dtype if tensor.layout is torch.strided else tensor.layout).replace("torch.", "")

    def strides_of(self, tensor: Any) -> tuple[int, tuple[int, ...]]:
        # Of the offset, a kernel can only notice the alignment.
        return tensor.storage_offset() % 256, tuple(tensor.stride())

    def is_variable(self, tensor: Any) -> bool:
        return bool(tensor.requires_grad)

    def as_variable(self, tensor: Any) -> Any:
        return tensor.requires_grad_()

    def backward(self, call: Call) -> Sequence[Any]:
        if call.route:
            return list(super().backward(call))
        xs = [x.requires_grad_() for x in call.xs]
        root = _Upstream.apply(call.floats(call.gy), *call.smooth(*xs))
        return torch.autograd.grad(root, xs, allow_unused=True) if root.requires_grad else [None] * len(xs)

    def held_by(self, value: Any) -> list[Held]:
        root = getattr(value, "func", value)
        root = getattr(root, "__self__", root)
        if not isinstance(root, torch.nn.Module):
            return []
        # Assigning to the module would take only a Parameter, which must be a leaf.
        return [
            Held(
                f"{prefix}.{key}".replace("_orig_mod.", "").lstrip("."),
                tensor,
                table is module._buffers,
                functools.partial(table.__setitem__, key),
            )
            for prefix, module in root.named_modules()
            for table in (module._parameters, module._buffers)
            for key, tensor in table.items()
            if self.is_input(tensor)
        ]

    def signed(self, function: Callable[..., Any]) -> Callable[..., Any]:
        return function.forward if isinstance(function, torch.nn.Module) else function

    def reached(self, outputs: Sequence[Any], tensors: Mapping[str, Any]) -> list[str]:
        seen: set[Any] = {None}
        waiting = [y.grad_fn for y in outputs if self.is_tensor(y)]
        while waiting:
            if (node := waiting.pop()) not in seen:
                seen.add(node)
                waiting += [parent for parent, _ in node.next_functions]
        leaves = {id(node.variable) for node in seen if hasattr(node, "variable")}
        return [name for name, tensor in tensors.items() if id(tensor) in leaves]

    def natively(self, function: Callable[..., Any], tensors: Sequence[Any]) -> Any:
        with _WithoutNumpy():
            return function(*tensors)

    @contextlib.contextmanager
    def borrowed(self, dtypes: Collection[str]) -> Iterator[None]:
        gpus = [self.target] if self.target.type == "cuda" else []
        with contextlib.ExitStack() as stack:
            stack.callback(torch.set_default_dtype, torch.get_default_dtype())
            stack.enter_context(torch.random.fork_rng(gpus, device_type="cuda"))
            stack.enter_context(torch.inference_mode(False))
            stack.enter_context(torch.enable_grad())
            _without_tf32(stack)
            if dynamo := sys.modules.get("torch._dynamo"):
                # Past its limit a compiled kernel would run uncompiled, and pass for that reason.
                limit = dynamo.config.accumulated_recompile_limit
                stack.enter_context(
                    dynamo.config.patch(recompile_limit=limit, fail_on_recompile_limit_hit=True)
                )
            yield


class _Upstream(torch.autograd.Function):  # type: ignore[misc]
    """Hands the outputs their gy. autograd.grad would import SymPy for that, which takes half a second."""

    @staticmethod
    def forward(ctx: Any, gys: Sequence[Any], *ys: Any) -> Any:
        ctx.gys = gys
        return torch.zeros((), device=ys[0].device)

    @staticmethod
    def backward(ctx: Any, _: Any) -> Any:
        return None, *ctx.gys


class _WithoutNumpy(torch.overrides.TorchFunctionMode):  # type: ignore[misc]
    """Some of NumPy's functions take a tensor and give one back, as if they were PyTorch's."""

    def __torch_function__(self, func: Any, types: Any, args: Any = (), kwargs: Any = None) -> Any:
        if func is torch.Tensor.__array__:
            raise TypeError("NumPy is called on a tensor; write the reference in one of the two")
        return func(*args, **(kwargs or {}))


def _without_tf32(stack: contextlib.ExitStack) -> None:
    """TF32 keeps 10 bits. Later PyTorch has two sets of flags for it, and raises where they disagree."""
    cudnn, mkldnn = torch.backends.cudnn, torch.backends.mkldnn
    flags = []
    if hasattr(torch.backends, "fp32_precision"):
        flags = [torch.backends.cuda.matmul, cudnn.conv, cudnn.rnn, mkldnn.matmul, mkldnn.conv, mkldnn.rnn]
    for flag in flags:
        stack.callback(_put_back, flag, flag.fp32_precision)
    # The older flags cannot be read once the caller has used the newer.
    with contextlib.suppress(RuntimeError):
        stack.callback(torch.set_float32_matmul_precision, torch.get_float32_matmul_precision())
        torch.set_float32_matmul_precision("highest")
    with contextlib.suppress(RuntimeError):
        # As `cudnn.flags` sets it. Plain assignment raises once PyTorch's own test helpers are imported.
        stack.callback(torch._C._set_cudnn_allow_tf32, cudnn.allow_tf32)
        torch._C._set_cudnn_allow_tf32(False)
    for flag in flags:
        if flag.fp32_precision != "none":
            flag.fp32_precision = "ieee"


def _put_back(flag: Any, value: str) -> None:
    # A flag that only showed its parent's value goes on following it.
    flag.fp32_precision = "none"
    if flag.fp32_precision != value:
        flag.fp32_precision = value
