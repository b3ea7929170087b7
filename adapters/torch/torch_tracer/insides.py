"""How an op without a rule is computed from other ops."""

from __future__ import annotations

import functools
from typing import Any, Callable

import torch
from torch._C import DispatchKey, DispatchKeySet
from torch._decomp import decomposition_table

from .calls import Call

_COMPOSITE = (DispatchKey.CompositeExplicitAutograd, DispatchKey.CompositeExplicitAutogradNonFunctional)


def has_kernel(op: Any, key: Any) -> bool:
    """In the dispatcher itself. The op's own method also counts those that only torch.compile uses."""
    return bool(torch._C._dispatch_has_kernel_for_dispatch_key(op.name(), key))


def insides(call: Call) -> Callable[[Call], Any] | None:
    """A way to compute an op from other ops."""

    def through(function: Callable[..., Any], for_rule: bool = False) -> Callable[[Call], Any]:
        def body(call: Call) -> Any:
            args, kwargs = call.spelt(lambda argument: argument, for_rule)
            return function(*args, **kwargs)

        return body

    kernel = through(functools.partial(call.op.redispatch, DispatchKeySet(DispatchKey.CPU)))
    if not call.is_aten:
        return kernel
    plain = getattr(torch.ops.aten, call.name, None)
    if plain and (plain is not call.op.overloadpacket or any(a.is_out for a in call.op._schema.arguments)):
        return through(plain, for_rule=True)
    if call.op in decomposition_table:
        return through(decomposition_table[call.op])
    is_composite = any(has_kernel(call.op, key) for key in _COMPOSITE)
    return kernel if is_composite and not has_kernel(call.op, DispatchKey.CPU) else None
