"""Gradients, and two derivatives that PyTorch knows it lacks but would give as zero.

backend.yaml declares both errors.
"""

from __future__ import annotations

import functools
from typing import Any, Mapping, Sequence

import torch


def connected(outputs: Sequence[Any], weights: Sequence[Any]) -> list[tuple[Any, Any]]:
    return [(y, weight) for y, weight in zip(outputs, weights) if y is not None and y.requires_grad]


def gradients(
    outputs: Sequence[Any], weights: Sequence[Any], inputs: Sequence[Any], **options: Any
) -> Sequence[Any]:
    pairs = connected(outputs, weights)
    if not pairs:
        return [None] * len(inputs)
    ys, gys = zip(*pairs)
    return list(torch.autograd.grad(ys, inputs, gys, allow_unused=True, **options))


def refuse_once_differentiable(gxs: Sequence[Any]) -> None:
    """once_differentiable hangs its error on a detached gradient, which autograd.grad never reaches."""
    left = [gx.grad_fn for gx in gxs if gx is not None]
    seen = {None}
    while left:
        if (node := left.pop()) not in seen:
            if type(node).__name__ == "Error":
                raise NotImplementedError("its backward is marked with @once_differentiable")
            seen.add(node)
            left += [following for following, _ in node.next_functions]


def refusing_custom_ops() -> Any:
    """A context in which a tangent that reaches a torch.library.custom_op raises. None has a rule for it."""
    return _mode()()


# Defined on first use, since a PyTorch too old for forward mode has no such base class either.
@functools.lru_cache(maxsize=None)
def _mode() -> Any:
    class RefusingCustomOps(torch.overrides.TorchFunctionMode):  # type: ignore[misc]
        def __torch_function__(
            self, function: Any, types: Any, args: Sequence[Any] = (), kwargs: Mapping[str, Any] | None = None
        ) -> Any:
            if _is_custom_op(function) and _has_tangent([args, kwargs]):
                raise NotImplementedError(f"{function} is a custom_op, which drops tangents")
            return function(*args, **(kwargs or {}))

    return RefusingCustomOps


def _is_custom_op(function: Any) -> bool:
    packet = function.overloadpacket if isinstance(function, torch._ops.OpOverload) else function
    is_op = isinstance(packet, torch._ops.OpOverloadPacket)
    return is_op and packet._qualified_op_name in torch._library.custom_ops.OPDEFS


def _has_tangent(arguments: Any) -> bool:
    tensors = [leaf for leaf in torch.utils._pytree.tree_leaves(arguments) if isinstance(leaf, torch.Tensor)]
    return any(torch.autograd.forward_ad.unpack_dual(tensor).tangent is not None for tensor in tensors)
