"""Walks a graph with a table of rules."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import autograd.numpy as anp
import numpy as np
from autograd.tracer import getval, isbox

from opconform.dtypes import numpy_dtype
from opconform.errors import InputError
from opconform.lowering.graph import Array, Graph, Node, Rule, Value
from opconform.lowering.refusals import Refusal, missing_rule

# From a node, one of its results and the rule's array for it, to the array that later nodes read.
Inspector = Callable[[Node, Value, Array], Array]


def evaluate(
    graph: Graph, arrays: Sequence[Array], rules: Mapping[str, Rule], inspect: Inspector | None = None
) -> tuple[Array, ...]:
    known = {value: held_as(value, array) for value, array in zip(graph.inputs, arrays, strict=True)}

    def filled(argument: Any) -> Any:
        if type(argument) in (list, tuple):
            return type(argument)(map(filled, argument))
        return known[argument] if isinstance(argument, Value) else argument

    for node in graph.nodes:
        kwargs = {name: filled(argument) for name, argument in node.kwargs.items()}
        for value, array in _applied(node, rules, filled(node.args), kwargs).items():
            known[value] = inspect(node, value, array) if inspect else array
    return tuple(known[output] for output in graph.outputs)


def _applied(
    node: Node, rules: Mapping[str, Rule], args: Sequence[Any], kwargs: Mapping[str, Any]
) -> dict[Value, Array]:
    name = node.label or node.op
    if node.op not in rules:
        raise missing_rule(name)
    try:
        found = rules[node.op](*args, **kwargs)
        found = found if isinstance(found, tuple | list) else [found]
        return {
            value: held_as(value, found[index]() if callable(found[index]) else found[index])
            for index, value in enumerate(node.results)
            if value is not None
        }
    except InputError:
        raise
    except Exception as error:
        raise Refusal(f"the lowering rule for {name} does not cover this call: {error}") from error


def held_as(value: Value, array: Array) -> Array:
    """As float64, complex128, int64 or bool. So casts between floats change nothing, and integers wrap."""
    kind = np.asarray(getval(array)).dtype.kind
    if value.dtype.startswith("complex"):
        return array if kind == "c" else array + 0j
    if value.dtype == "bool":
        return np.asarray(array if kind == "b" else array != 0)
    array = anp.real(array) if kind == "c" else array
    if value.is_inexact:
        return array if isbox(array) else np.asarray(array, np.float64)
    whole = np.asarray(anp.trunc(array) if kind in "fc" else array).astype(np.int64, copy=False)
    return whole.astype(numpy_dtype(value.dtype), copy=False).astype(np.int64, copy=False)
