"""The calls that have nothing to judge, and those that cannot be judged."""

from __future__ import annotations

from typing import Any, Iterable, Mapping, Sequence

from torch._C import DispatchKey
from torch_tracer.calls import Call, leaves
from torch_tracer.insides import has_kernel
from torch_tracer.recorder import UNFILLED

from opconform.dtypes import DTYPES
from opconform.lowering.aten import RULES

from .plain_forms import FACTORIES
from .snapshots import oddity

# Autograd's bookkeeping, and changes to what a tensor is that leave its values alone.
_NO_VALUES = {"detach", "lift_fresh", "resize", "resize_as", "set", "record_stream", "_local_scalar_dense"}
_BY_ADDRESS = {"as_strided", "as_strided_copy", "as_strided_scatter", "_reshape_alias"}
_COLLECTIVE = ("c10d", "_c10d", "symm_mem")


def is_composite(op: Any) -> bool:
    if op.namespace in ("prim", "profiler"):
        return False
    return has_kernel(op, DispatchKey.CompositeImplicitAutograd) and not has_kernel(op, DispatchKey.CPU)


def leaves_unfilled(call: Call) -> bool:
    return call.name in UNFILLED


def computes_nothing(call: Call) -> bool:
    return call.op.namespace in ("prim", "profiler") or call.name in _NO_VALUES or leaves_unfilled(call)


def of(call: Call) -> str:
    if call.is_random:
        return "it draws random numbers"
    if call.op.namespace.startswith(_COLLECTIVE):
        return "it needs other processes"
    first: Any = call.arguments.get("self")
    if (
        call.name in _BY_ADDRESS
        and not oddity(first)
        and (first.storage_offset() or not first.is_contiguous())
    ):
        return "its result depends on where a strided tensor's elements lie in memory"
    # For such an op the tracer takes PyTorch's word, which is here the one in question.
    has_floats = not call.reads_only_shapes and any(
        t.is_floating_point() or t.is_complex() for t in call.tensors
    )
    if not has_floats and call.name not in RULES and call.name not in FACTORIES and not call.op.is_view:
        return f"opconform has no rule for {call.label}"
    return ""


def of_function(args: Sequence[Any], kwargs: Mapping[str, Any]) -> str:
    if any(map(callable, leaves([*args, *kwargs.values()]))):
        return "it is given a function or a module, as in a reentrant checkpoint"
    return ""


def of_dtypes(names: Iterable[str]) -> str:
    others = (
        name for name in sorted(names) if name not in DTYPES and not name.startswith(("int", "uint", "bool"))
    )
    return next((f"opconform does not judge {name}" for name in others), "")
