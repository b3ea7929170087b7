"""Our rules and methods, lent to autograd while a definition is evaluated, and taken back after.

A node class of our own would not do. Autograd makes every traced array an ArrayBox, and a reference
that itself calls `grad` makes autograd's own nodes, whose rule for indexing writes into recorded values.
"""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

import autograd.numpy as anp
from autograd.core import VJPNode, VSpace, primitive_vjps
from autograd.numpy import numpy_vjps
from autograd.numpy.numpy_boxes import ArrayBox
from autograd.numpy.numpy_vspaces import ArrayVSpace
from autograd.tracer import notrace_primitives, trace_stack

from opconform.definition.mended import METHODS
from opconform.definition.rules import RULES, unbroadcast

_ATTRIBUTES: dict[tuple[Any, str], Any] = {
    **{(ArrayBox, name): method for name, method in METHODS.items()},
    # A recorded value must keep its contents.
    (ArrayVSpace, "_mut_add"): VSpace._add,
    (numpy_vjps, "unbroadcast"): unbroadcast,
}
_ABSENT = object()
# Two threads would each take the other's overrides for the originals.
_lock = threading.Lock()
_in_force = ContextVar("in_force", default=False)


@contextmanager
def overridden() -> Iterator[None]:
    """May be nested. Rules that are defined inside, as by importing autograd.scipy, stay."""
    if _in_force.get():
        yield
        return
    with _lock:
        rules = {function: primitive_vjps.get(function, _ABSENT) for function in RULES}
        attributes = {(owner, name): vars(owner).get(name, _ABSENT) for owner, name in _ATTRIBUTES}
        untraced = {anp.signbit} - notrace_primitives[VJPNode]
        # Autograd leaves its count of open traces raised after an error.
        depth = trace_stack.top
        token = _in_force.set(True)
        try:
            _install(RULES, _ATTRIBUTES)
            notrace_primitives[VJPNode] |= untraced
            yield
        finally:
            _install(rules, attributes)
            notrace_primitives[VJPNode] -= untraced
            trace_stack.top = depth
            _in_force.reset(token)


def _install(rules: dict[Any, Any], attributes: dict[tuple[Any, str], Any]) -> None:
    for function, rule in rules.items():
        if rule is _ABSENT:
            del primitive_vjps[function]
        else:
            primitive_vjps[function] = rule
    for (owner, name), value in attributes.items():
        if value is _ABSENT:
            delattr(owner, name)
        else:
            setattr(owner, name, value)
