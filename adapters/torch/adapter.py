"""PyTorch: reverse mode through autograd.grad, forward mode through dual tensors."""

from __future__ import annotations

from typing import Any, Callable, ClassVar, Mapping, Sequence

import torch
import torch_derivatives
import torch_devices
import torch_forms
import torch_modes
from torch_derivatives import connected, gradients

from opconform.dtypes import carrier_of
from opconform.worker import adapter
from opconform.worker.adapter import Call
from opconform.worker.layouts import Placed


class Adapter(adapter.Adapter):
    routes: ClassVar[Mapping[str, Sequence[str]]] = {
        "forward": [""],
        "backward": ["", "accumulate"],
        "double_backward": [""],
        "jvp": ["", "forward_over_forward"],
    }
    forms: ClassVar[Any] = torch_forms

    def __init__(self, options: Mapping[str, Any]) -> None:
        super().__init__(options)
        self.names.update(torch=torch, F=torch.nn.functional)
        self.versions["torch"] = str(torch.__version__)
        wanted = options.get("device", "cpu")
        if wanted != "cpu" and not options.get("shares_process"):
            # TF32 keeps 10 bits, and fails float32 by about 100 times.
            torch.backends.cuda.matmul.allow_tf32 = torch.backends.cudnn.allow_tf32 = False
            self.load_imports()
        self.target = torch_devices.reached(wanted)
        self.device = torch_devices.name_of(self.target)
        if options.get("deterministic"):
            torch_modes.make_deterministic()
        self.compiler = torch_modes.Compiler(options) if options.get("compile") else None

    def takes(self, placed: Placed, quantity: str) -> bool:
        # There are no negative strides, and a tangent must have its primal's layout.
        return all(stride >= (quantity == "jvp") for stride in placed.strides)

    def tensor(self, placed: Placed, dtype: str) -> Any:
        storage = torch.from_numpy(placed.storage).to(self.target, getattr(torch, dtype))
        return storage.as_strided(placed.shape, placed.strides, placed.offset).detach()

    def conjugated(self, tensor: Any) -> Any:
        return tensor.conj().resolve_conj().conj().detach()

    def refill(self, tensor: Any, placed: Placed, dtype: str) -> Any:
        tensor.detach().copy_(self.tensor(placed, dtype))
        return tensor

    def writable(self, tensor: Any) -> Any:
        # Autograd lets nothing overwrite a leaf. This is no leaf, and has the same memory and strides.
        return tensor.detach().copy_(tensor)

    def array(self, tensor: Any) -> tuple[Any, str]:
        if not isinstance(tensor, torch.Tensor):
            raise TypeError(f"the binding returned a {type(tensor).__name__}, not a tensor")
        if tensor.device.type != self.target.type:
            raise RuntimeError(f"the result is on {tensor.device}, not on {self.target}")
        dense = tensor.detach().to_dense() if tensor.is_sparse else tensor.detach()
        name = str(tensor.dtype).replace("torch.", "")
        # The copy resolves lazy negation, conjugation and zeros.
        return dense.to("cpu", getattr(torch, carrier_of(name)), copy=True).numpy(), name

    def wait(self, tensors: Sequence[Any]) -> None:
        if self.target.type != "cpu":
            torch_devices.wait(self.target, tensors)

    def device_memory(self, run: Callable[[], Any]) -> int | None:
        if self.target.type != "cuda":
            return None
        torch.cuda.reset_peak_memory_stats(self.target)
        before = torch.cuda.memory_allocated(self.target)
        run()
        return int(torch.cuda.max_memory_allocated(self.target) - before)

    def compute(self, call: Call) -> Sequence[Any]:
        results = super().compute(self.compiler.compiled(call) if self.compiler else call)
        if self.options.get("deterministic"):
            torch_modes.prove_deterministic()
        return results

    def backward(self, call: Call) -> Sequence[Any]:
        xs = _leaves(call.xs)
        if call.route != "accumulate":
            return gradients(call.smooth(*xs), call.floats(call.gy), xs)
        for x, start in zip(xs, call.vs):
            x.grad = start.clone()
        if pairs := connected(call.smooth(*xs), call.floats(call.gy)):
            torch.autograd.backward(*zip(*pairs), inputs=xs)
        return [x.grad for x in xs]

    def double_backward(self, call: Call) -> Sequence[Any]:
        xs, gys = _leaves(call.xs), _leaves(call.floats(call.gy))
        upstream, vs = gys, call.vs
        if "gy" in call.mutates:
            # The tangents are the upstream gradients of the second pass, which may run the kernel again.
            upstream, vs = [self.writable(gy) for gy in gys], [v.clone() for v in vs]
        gxs = gradients(call.smooth(*xs), upstream, xs, create_graph=True)
        torch_derivatives.refuse_once_differentiable(gxs)
        return gradients(gxs, vs, xs + gys)

    def jvp(self, call: Call) -> Sequence[Any]:
        dual = torch.autograd.forward_ad
        with dual.dual_level():
            xs = list(map(dual.make_dual, call.xs, call.vs))
            with torch_derivatives.refusing_custom_ops():
                ys = call.smooth(*xs)
            return [dual.unpack_dual(y).tangent for y in ys]

    def forward_over_forward(self, call: Call) -> Sequence[Any]:
        def slope(*xs: Any) -> Any:
            return torch.func.jvp(call.smooth, xs, tuple(call.vs))[1]

        return torch.func.jvp(slope, tuple(call.xs), tuple(call.ws))[1]  # type: ignore[no-any-return]


def _leaves(tensors: Sequence[Any]) -> list[Any]:
    return [tensor.requires_grad_() for tensor in tensors]
