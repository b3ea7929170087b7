"""Tensors as they were when a call got them."""

from __future__ import annotations

import contextlib
import hashlib
from typing import Any, Iterator

import torch
from torch.utils._python_dispatch import _disable_current_modes

# Of a tensor's offset, a kernel can only notice the alignment.
_ALIGNMENT = 256


@contextlib.contextmanager
def unseen() -> Iterator[None]:
    """For our own ops, which no mode of the caller's should count or change."""
    with _disable_current_modes(), torch._C.DisableTorchFunction():  # noqa: SIM117
        with torch.inference_mode(False), torch._C._DisableFuncTorch():
            yield


def dtype_name(tensor: Any) -> str:
    return str(tensor.dtype).replace("torch.", "")


def has_own_ops(tensor: Any) -> bool:
    """Off the CPU, a subclass is taken for the way in which a device holds its tensors."""
    return type(tensor).__torch_dispatch__ is not torch.Tensor.__torch_dispatch__ and tensor.is_cpu


def oddity(tensor: Any) -> str:
    """What keeps a tensor from being read as plain memory."""
    if tensor.layout != torch.strided or tensor.is_nested or tensor.is_quantized:
        return "it has a sparse, nested or quantized tensor"
    if torch._C._functorch.is_functorch_wrapped_tensor(tensor):
        return "it has a tensor of a torch.func transform"
    if tensor.is_meta:
        return "its tensors are on the meta device, and have no values"
    if has_own_ops(tensor):
        return f"the tensor subclass {type(tensor).__name__} decides what it does"
    return ""


def span(tensor: Any) -> Any:
    """The memory from a tensor's first element to its last, as a flat alias."""
    last = sum((size - 1) * stride for size, stride in zip(tensor.shape, tensor.stride()))
    length = last + 1 if tensor.numel() else 0
    return tensor.detach().as_strided([length], [1], tensor.storage_offset())


class Snapshot:
    """`pool` holds each distinct block of memory once, so that a weight and its transpose share a copy."""

    def __init__(self, tensor: Any, is_variable: bool, pool: dict[Any, Any]) -> None:
        self.shape, self.strides = tuple(tensor.shape), tuple(tensor.stride())
        self.offset = tensor.storage_offset() % _ALIGNMENT if tensor.numel() else 0
        self.dtype, self.device, self.is_variable = dtype_name(tensor), tensor.device, is_variable
        # Into memory of our own at once: a tensor that NumPy has seen can no longer be resized.
        given = span(tensor)
        memory = torch.zeros(self.offset + len(given), dtype=given.dtype, device="cpu")
        memory[self.offset :] = given.to("cpu")
        content = self.dtype, self.offset, hashlib.sha256(memory.view(torch.uint8).numpy()).digest()
        self._memory = pool.setdefault(content, memory)
        self.key = content, self.shape, self.strides, self.device, is_variable

    def tensor(self) -> Any:
        found = self._memory.as_strided(self.shape, self.strides, self.offset).detach()
        return found.requires_grad_(self.is_variable)
