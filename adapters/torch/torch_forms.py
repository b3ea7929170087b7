"""The other ways to call an op. Scripts copy this text, so it imports nothing of opconform's.

`f` is the binding as a function of the tensors `xs`. `invoke` calls a function, or a compiled copy of it.
"""

from __future__ import annotations

from typing import Any, Callable, Sequence

import torch
from torch_derivatives import gradients

Function = Callable[..., Any]
# The functions behind the operators that have no name of their own.
OPERATORS = {
    "__floordiv__": "floor_divide",
    "__and__": "bitwise_and",
    "__or__": "bitwise_or",
    "__xor__": "bitwise_xor",
    "__invert__": "bitwise_not",
    "__lshift__": "bitwise_left_shift",
    "__rshift__": "bitwise_right_shift",
}
UNTOUCHED = 1


def tensors_in(result: Any) -> list[Any]:
    return list(result) if isinstance(result, (tuple, list)) else [result]


def last_call(f: Function, xs: Sequence[Any], form: str) -> tuple[Any, Any, Any, list[Any]]:
    """The call of PyTorch that gave a binding's results: its function, args and kwargs, and those results."""
    calls = []

    class Recorder(torch.overrides.TorchFunctionMode):  # type: ignore[misc]
        def __torch_function__(self, function: Any, types: Any, args: Any = (), kwargs: Any = None) -> Any:
            result = function(*args, **(kwargs or {}))
            # Inside an autograd.Function the derivative is not this call's.
            calls.extend([(function, args, kwargs or {}, tensors_in(result))] * torch.is_grad_enabled())
            return result

    with Recorder():
        ys = f(*xs)
    for function, args, kwargs, results in calls:
        if list(map(id, results)) == list(map(id, ys)):
            # A kernel may have written into them since, unseen by PyTorch.
            again = zip(tensors_in(function(*args, **kwargs)), ys)
            if "empty" not in function.__name__ and all(((a == y) | (y != y)).all() for a, y in again):
                return function, args, kwargs, results
    raise NotImplementedError(f"the binding does not end in a call that has the form {form}")


def updating(f: Function, xs: Sequence[Any]) -> tuple[Any, Any, Any, Any]:
    """The in-place twin of the last call, the tensor that it would overwrite, and its other arguments."""
    function, args, kwargs, (y, *more) = last_call(f, xs, "in_place")
    first, name = args[0] if args else None, OPERATORS.get(function.__name__, function.__name__)
    fits = isinstance(first, torch.Tensor) and (first.shape, first.dtype) == (y.shape, y.dtype)
    if fits and not more and not y._is_view() and y is not first:
        if "inplace" in kwargs:
            return function, first, args[1:], {**kwargs, "inplace": True}
        if hasattr(torch.Tensor, f"{name}_"):
            return getattr(torch.Tensor, f"{name}_"), first, args[1:], kwargs
    raise NotImplementedError("the binding does not end in a call that has the form in_place")


def update_whole(tensor: Any, method: Any, args: Any, kwargs: Any) -> Any:
    method(tensor, *args, **kwargs)
    return tensor


def update_view(base: Any, method: Any, args: Any, kwargs: Any) -> Any:
    method(base[..., 1], *args, **kwargs)
    return base


def only_in(view: Any, block: Any) -> Any:
    """The view, if nothing else in its block has changed."""
    if (block != UNTOUCHED).sum() != (view != UNTOUCHED).sum():
        raise RuntimeError("the call wrote outside the elements of the view that it was given")
    return view


def forward_in_place(f: Function, xs: Sequence[Any], invoke: Function) -> list[Any]:
    method, first, args, kwargs = updating(f, xs)
    invoke(update_whole, [own := first.clone(), method, args, kwargs])
    return [own]


def forward_in_place_view(f: Function, xs: Sequence[Any], invoke: Function) -> list[Any]:
    method, first, args, kwargs = updating(f, xs)
    base = torch.stack([torch.full_like(first, UNTOUCHED), first], -1)
    invoke(update_view, [base, method, args, kwargs])
    return [only_in(base[..., 1], base)]


def backward_in_place(f: Function, xs: Sequence[Any], gys: Sequence[Any], invoke: Function) -> Sequence[Any]:
    return gradients(forward_in_place(f, [x.requires_grad_() for x in xs], invoke), gys, xs)


def backward_in_place_view(
    f: Function, xs: Sequence[Any], gys: Sequence[Any], invoke: Function
) -> Sequence[Any]:
    return gradients(forward_in_place_view(f, [x.requires_grad_() for x in xs], invoke), gys, xs)


def into(f: Function, xs: Sequence[Any], buffer_for: Function) -> None:
    function, args, kwargs, ys = last_call(f, xs, "out")
    name = OPERATORS.get(function.__name__, function.__name__)
    is_method = getattr(function, "__qualname__", "").startswith(("Tensor.", "TensorBase.", "_TensorBase."))
    if isinstance(function, (torch._ops.OpOverload, torch._ops.OpOverloadPacket)):
        raise NotImplementedError("the binding does not end in a call that has the form out")
    buffers = [buffer_for(y) for y in ys]
    try:
        twin = getattr(torch, name) if is_method else function
        twin(*args, **{**kwargs, "out": tuple(buffers) if len(ys) > 1 else buffers[0]})
    except (TypeError, AttributeError):
        raise NotImplementedError("the binding does not end in a call that has the form out") from None


def forward_out(f: Function, xs: Sequence[Any]) -> list[Any]:
    """The buffers are dense, and hold other values."""
    buffers = []

    def buffer_for(y: Any) -> Any:
        buffers.append(y.new_full(y.shape, UNTOUCHED))
        return buffers[-1]

    into(f, xs, buffer_for)
    return buffers


def forward_out_strided(f: Function, xs: Sequence[Any]) -> list[Any]:
    """Every second element, with the axes in reverse order, and room on both sides for a stray write."""
    blocks = []

    def buffer_for(y: Any) -> Any:
        block = y.new_full((3, *reversed(y.shape), 2), UNTOUCHED)
        blocks.append((block, block[1, ..., 1].permute(tuple(reversed(range(y.ndim))))))
        return blocks[-1][1]

    into(f, xs, buffer_for)
    return [only_in(view, block) for block, view in blocks]


def forward_vmap(f: Function, xs: Sequence[Any]) -> list[Any]:
    """The case is the second of two samples. Their axis is not the first, which rules handle best."""
    axes = tuple(min(x.ndim, 1) for x in xs)
    samples = [torch.stack([x / 2, x], axis) for x, axis in zip(xs, axes)]
    # A module draws weights as it is built, even if they are then replaced.
    return [y[1] for y in torch.vmap(f, axes, randomness="same")(*samples)]


def forward_vmap_first(f: Function, xs: Sequence[Any]) -> list[Any]:
    return forward_vmap(lambda first: f(first, *xs[1:]), xs[:1])


def backward_batched(f: Function, xs: Sequence[Any], gys: Sequence[Any]) -> list[Any]:
    ys = f(*[x.requires_grad_() for x in xs])
    found = gradients(ys, [torch.stack([-gy / 2, gy]) for gy in gys], xs, is_grads_batched=True)
    return [gx if gx is None else gx[1] for gx in found]


def double_backward_reverse_over_forward(
    f: Function, xs: Sequence[Any], gys: Sequence[Any], vs: Sequence[Any]
) -> list[Any]:
    """⟨gy, J v⟩ is ⟨gx, v⟩, so its gradients are those of a double backward."""
    dual = torch.autograd.forward_ad
    with dual.dual_level():
        ys = f(*(dual.make_dual(x.requires_grad_(), v) for x, v in zip(xs, vs)))
        slopes = [dual.unpack_dual(y).tangent for y in ys]
    return [*gradients(slopes, gys, xs), *slopes]
