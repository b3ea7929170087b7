"""The device that PyTorch computes on: any that it has, a vendor's own included."""

from __future__ import annotations

from typing import Any, Sequence

import torch

from opconform.worker.adapter import Unavailable


def reached(wanted: Any) -> Any:
    """Where a tensor that is sent there lives."""
    if str(wanted).partition(":")[0] == "cuda" and not torch.cuda.is_available():
        raise Unavailable(
            "PyTorch finds no GPU", "run on a machine with an NVIDIA GPU and a CUDA build of torch"
        )
    try:
        return torch.empty(1, device=wanted).device
    # The first is that of a build without the device, and the last that of one whose module is absent.
    except (AssertionError, RuntimeError, ImportError) as error:
        raise Unavailable(
            f"PyTorch cannot use device {wanted}: {str(error).splitlines()[0][:200]}",
            "run on a machine that has it, and list a vendor's module under `imports`",
        ) from None


def name_of(device: Any) -> str:
    if device.type == "cpu":
        return "CPU"
    module: Any = getattr(torch, device.type, None)
    return str(module.get_device_name(device) if hasattr(module, "get_device_name") else device)


def wait(device: Any, tensors: Sequence[Any]) -> None:
    if device.type == "cuda":
        torch.cuda.synchronize(device)
    elif hasattr(module := getattr(torch, device.type, None), "synchronize"):
        module.synchronize()  # type: ignore[union-attr]
    else:
        for tensor in tensors:
            tensor.cpu()
