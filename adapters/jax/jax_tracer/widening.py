"""A traced function as plain mathematics: in float64, and without JAX's derivative formulas."""

from __future__ import annotations

from typing import Any, Mapping, Sequence

import jax
import jax.numpy as jnp
import numpy as np
from jax.extend.core import ClosedJaxpr, Jaxpr, JaxprEqn, Literal, jaxprs_in_params
from jax.scipy import special

from opconform.lowering.jaxpr import RULES
from opconform.lowering.refusals import missing_rule, random_numbers

# Each calls the jaxpr in one of its params, which is all that it means to a value.
_CALLS = {
    "jit": "jaxpr",
    "remat2": "jaxpr",
    "closed_call": "call_jaxpr",
    "custom_jvp_call": "call_jaxpr",
    "custom_vjp_call": "call_jaxpr",
    "custom_vmap_call": "call",
    "composite": "jaxpr",
}
_IDENTITIES = {"copy", "name", "optimization_barrier", "reduce_precision", "stage"}
_IDENTITIES |= {"device_put", "reshard", "sharding_constraint"}
# Library functions that stay whole. Their bodies have kinks that they lack, or read a float's bits.
_WHOLE = {f.__name__: f for f in (jnp.hypot, jnp.logaddexp, jnp.signbit, special.xlogy, special.xlog1py)}
# These stop a gradient only as a short cut to the true one.
_SHORT_CUTS = frozenset(["_softmax_deprecated", "log_softmax", "logsumexp", "_logsumexp_impl", "_solve"])
_RANDOM = ("random_", "rng_", "threefry")


def widened(closed: ClosedJaxpr, exact: Mapping[int, Any]) -> ClosedJaxpr:
    """`exact` replaces constants, by their id. Each equation of the result has a rule."""

    def retraced(inner: Any) -> Any:
        if type(inner) is tuple:
            return tuple(map(retraced, inner))
        if isinstance(inner, ClosedJaxpr):
            inputs = [jax.ShapeDtypeStruct(aval.shape, _wide(aval.dtype)) for aval in inner.in_avals]
            return jax.make_jaxpr(lambda *xs: call(inner, xs))(*inputs)
        # Second, since later versions of JAX have one class for both.
        if isinstance(inner, Jaxpr):
            return retraced(ClosedJaxpr(inner, ())).jaxpr
        return _wide(inner) if isinstance(inner, np.dtype) else inner

    def constant(value: Any, aval: Any) -> Any:
        if jnp.issubdtype(aval.dtype, jax.dtypes.prng_key):
            raise random_numbers("jax.random")
        return np.asarray(exact.get(id(value), value), _wide(aval.dtype))

    def call(inner: Any, operands: Sequence[Any]) -> list[Any]:
        jaxpr = inner.jaxpr if isinstance(inner, ClosedJaxpr) else inner
        values = dict(zip(jaxpr.invars, operands))
        constants = dict(zip(jaxpr.constvars, getattr(inner, "consts", ())))

        def read(atom: Any) -> Any:
            if isinstance(atom, Literal):
                return constant(atom.val, atom.aval)
            return values[atom] if atom in values else constant(constants[atom], atom.aval)

        for eqn in _needed(jaxpr):
            values.update(zip(eqn.outvars, apply(eqn, [read(atom) for atom in eqn.invars])))
        return [read(atom) for atom in jaxpr.outvars]

    def apply(eqn: JaxprEqn, operands: list[Any]) -> Sequence[Any]:
        name, params = eqn.primitive.name, eqn.params
        if name in _IDENTITIES or (name == "stop_gradient" and _is_short_cut(eqn)):
            return operands
        if name in _CALLS:
            whole = _whole(eqn)
            return [whole(*operands)] if whole else call(params[_CALLS[name]], operands)
        if name == "custom_linear_solve":
            counts = params["const_lengths"]
            own = operands[counts.matvec + counts.vecmat :][: counts.solve]
            return call(params["jaxprs"].solve, own + operands[sum(counts) :])
        if name not in RULES:
            raise random_numbers("jax.random") if name.startswith(_RANDOM) else missing_rule(name)
        params = {key: None if key == "precision" else retraced(value) for key, value in params.items()}
        results = eqn.primitive.bind(*operands, **params)
        return results if eqn.primitive.multiple_results else [results]

    return retraced(closed)


def _wide(dtype: Any) -> Any:
    for kind, widest in ((jnp.floating, np.float64), (jnp.complexfloating, np.complex128)):
        if jnp.issubdtype(dtype, kind):
            return np.dtype(widest)
    return dtype


def _needed(jaxpr: Jaxpr) -> list[JaxprEqn]:
    live, found = {id(atom) for atom in jaxpr.outvars}, []
    for eqn in reversed(jaxpr.eqns):
        if any(id(var) in live for var in eqn.outvars):
            live.update(map(id, eqn.invars))
            found.append(eqn)
    return found[::-1]


def _is_jax_own(file: str | None) -> bool:
    return "jax/_src/" in (file or "").replace("\\", "/")


def _is_short_cut(eqn: JaxprEqn) -> bool:
    frames = eqn.source_info.traceback.frames
    return any(frame.function_name in _SHORT_CUTS and _is_jax_own(frame.file_name) for frame in frames)


def _whole(eqn: JaxprEqn) -> Any:
    body = next(jaxprs_in_params(eqn.params))
    if body.debug_info.func_name not in _WHOLE or not _is_jax_own(body.debug_info.func_filename):
        return None
    # Under vmap the body also aligns the mapped axes, which the function itself would not.
    shapes = {atom.aval.shape for atom in (*eqn.invars, *eqn.outvars)} - {()}
    is_aligned = len(shapes) <= 1 and all(inner.primitive.name != "transpose" for inner in body.eqns)
    return _WHOLE[body.debug_info.func_name] if is_aligned else None
