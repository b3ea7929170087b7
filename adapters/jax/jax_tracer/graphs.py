"""A widened jaxpr as a graph for opconform.lowering."""

from __future__ import annotations

import functools
import inspect
from dataclasses import replace
from typing import Any, Sequence

import jax
import numpy as np
from jax.extend.core import ClosedJaxpr, Jaxpr, JaxprEqn, Literal, jaxpr_as_fun, jaxprs_in_params

from opconform.lowering.evaluate import evaluate
from opconform.lowering.graph import Graph, Node, Value
from opconform.lowering.jaxpr import RULES

# The program runs once, so its compilation is all of its cost.
_UNOPTIMISED = {"xla_backend_optimization_level": 0, "xla_llvm_disable_expensive_passes": True}


def graph_of(closed: ClosedJaxpr, output_avals: Sequence[Any]) -> Graph:
    """A node for each equation, and then one for each output, which may be a constant."""
    jaxpr = closed.jaxpr
    known: dict[Any, Any] = dict(zip(jaxpr.constvars, map(_held, closed.consts)))
    made = [*jaxpr.invars, *(var for eqn in jaxpr.eqns for var in eqn.outvars)]
    known.update({var: Value(var.aval.dtype.name) for var in made})

    def read(atoms: Sequence[Any]) -> tuple[Any, ...]:
        return tuple(_literal(atom.val) if isinstance(atom, Literal) else known[atom] for atom in atoms)

    nodes = [Node(_op(eqn), read(eqn.invars), _params(eqn), read(eqn.outvars)) for eqn in jaxpr.eqns]
    outputs = tuple(Value(aval.dtype.name) for aval in output_avals)
    nodes += [Node("copy", (source,), {}, (output,)) for source, output in zip(read(jaxpr.outvars), outputs)]
    return Graph(read(jaxpr.invars), tuple(nodes), outputs)


def with_expected(graph: Graph, closed: ClosedJaxpr, arrays: Sequence[Any]) -> Graph:
    """With JAX's own result for each equation."""
    jaxpr = closed.jaxpr
    made = [var for eqn in jaxpr.eqns for var in eqn.outvars]
    info = jaxpr.debug_info.with_unknown_names()
    every = jaxpr_as_fun(ClosedJaxpr(jaxpr.replace(outvars=made, debug_info=info), closed.consts))
    inputs = [array.astype(aval.dtype) for array, aval in zip(arrays, closed.in_avals)]
    results = dict(zip(made, jax.jit(lambda xs: every(*xs), compiler_options=_UNOPTIMISED)(inputs)))
    nodes = [
        replace(
            node, expected={value: _held(results[v]) for value, v in zip(node.results, eqn.outvars) if value}
        )
        for node, eqn in zip(graph.nodes, jaxpr.eqns)
    ]
    return replace(graph, nodes=(*nodes, *graph.nodes[len(nodes) :]))


def _held(array: Any) -> Any:
    array = np.asarray(array)
    return array.astype(np.int64) if array.dtype.kind in "iu" else array


def _literal(value: Any) -> Any:
    """The oracle knows a rounded factor, or an eps, by its being a Python float."""
    array = _held(value)
    return float(array) if array.dtype.kind == "f" and not array.ndim else array


def _op(eqn: JaxprEqn) -> str:
    """The calls that widening leaves are of library functions, which have rules under their names."""
    name = eqn.primitive.name
    return str(name if name in RULES else next(jaxprs_in_params(eqn.params)).debug_info.func_name)


def _params(eqn: JaxprEqn) -> dict[str, Any]:
    params = dict(eqn.params)
    if "ft_in" in params:
        # Later versions of JAX describe a scan's operands as a tree, in place of counting them.
        params["num_consts"], params["num_carry"], _ = map(len, params["ft_in"].unpack())
    return {name: _with_bodies(params[name]) for name in _wanted(_op(eqn))}


@functools.lru_cache(maxsize=None)
def _wanted(op: str) -> list[str]:
    found = inspect.signature(RULES[op]).parameters.values()
    return [one.name for one in found if one.kind is one.KEYWORD_ONLY and one.default is one.empty]


def _with_bodies(param: Any) -> Any:
    if type(param) is tuple:
        return tuple(map(_with_bodies, param))
    if isinstance(param, ClosedJaxpr):
        body = graph_of(param, param.out_avals)
        return lambda *arrays: evaluate(body, arrays, RULES)
    # Second, since later versions of JAX have one class for both.
    return _with_bodies(ClosedJaxpr(param, ())) if isinstance(param, Jaxpr) else param
