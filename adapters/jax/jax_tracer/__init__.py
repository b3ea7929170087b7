"""Traces a JAX function into a graph for opconform.lowering. It runs in the harness's own process."""

from __future__ import annotations

import warnings
from contextlib import contextmanager
from typing import Any, Callable, Iterator, Sequence

import jax
import jax.numpy as jnp
import numpy as np
from jax.extend.core import ClosedJaxpr

from opconform.lowering.graph import Graph
from opconform.lowering.jaxpr import RULES
from opconform.lowering.refusals import ReferenceRaised, Refusal
from opconform.lowering.verify import verify

from . import version  # noqa: F401
from .constants import unrounded
from .graphs import graph_of, with_expected
from .widening import widened

__all__ = ["NAMES", "NEEDS_VALUES", "RULES", "Tracer", "needs_values"]

# What a reference in a spec sees.
NAMES = {"jax": jax, "jnp": jnp}
NEEDS_VALUES = (
    jax.errors.ConcretizationTypeError,
    jax.errors.NonConcreteBooleanIndexError,
    jax.errors.TracerArrayConversionError,
    jax.errors.TracerIntegerConversionError,
)
# Past this size or its inverse, XLA's rewrites overflow and flush where the plain formulas do not.
_EXTREME = 1e30


class Tracer:
    """A jaxpr does not depend on values, so each signature is traced once."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self.function = function
        self.traced: dict[tuple[Any, ...], tuple[Graph, ClosedJaxpr]] = {}
        self.verified: set[tuple[str, ...]] = set()

    def trace(self, arrays: Sequence[Any], dtypes: Sequence[str]) -> Graph:
        signature = tuple(jax.ShapeDtypeStruct(x.shape, jnp.dtype(name)) for x, name in zip(arrays, dtypes))
        with _own_state():
            if signature not in self.traced:
                self.traced[signature] = self._lowered(signature)
            graph, closed = self.traced[signature]
            # Compiling costs more than a whole case, so the same steps at other sizes are not compared again.
            steps = tuple(node.op for node in graph.nodes)
            if steps not in self.verified and all(map(_is_ordinary, arrays)):
                with jax.enable_x64(True), jax.default_device("cpu"):
                    verify(with_expected(graph, closed, arrays).pruned(), arrays, RULES)
                self.verified.add(steps)
        return graph

    def _lowered(self, signature: Sequence[Any]) -> tuple[Graph, ClosedJaxpr]:
        narrow = self._jaxpr(signature)
        exact = unrounded(narrow, self._in_float64(signature))
        with jax.enable_x64(True):
            closed = widened(narrow, exact)
        return graph_of(closed, narrow.out_avals), closed

    def _in_float64(self, signature: Sequence[Any]) -> ClosedJaxpr | None:
        """None where that would tell nothing new, or the function does not take float64."""
        wide = tuple(
            x.update(dtype=np.float64) if jnp.issubdtype(x.dtype, jnp.floating) else x for x in signature
        )
        try:
            return None if wide == signature else self._jaxpr(wide)
        except (ReferenceRaised, Refusal):
            return None

    def _jaxpr(self, signature: Sequence[Any]) -> ClosedJaxpr:
        # The mode decides the dtype of `jnp.zeros(n)`, so it stays the caller's where it can.
        needs_x64 = any(jax.dtypes.canonicalize_dtype(x.dtype) != x.dtype for x in signature)
        try:
            with jax.enable_x64(jax.config.jax_enable_x64 or needs_x64):
                # A new function, since JAX would remember an old trace with what it closed over then.
                closed, results = jax.make_jaxpr(lambda *xs: self.function(*xs), return_shape=True)(
                    *signature
                )
        except NEEDS_VALUES as error:
            raise needs_values(error) from error
        except Exception as error:
            raise ReferenceRaised(error) from error
        for result in results if isinstance(results, (tuple, list)) else [results]:
            if not isinstance(result, jax.ShapeDtypeStruct):
                raise Refusal(f"the reference returned a {type(result).__name__}, not an array")
        return closed


def needs_values(error: Exception) -> Refusal:
    return Refusal(
        "a JAX reference must work under jax.jit, and this one needs the values of an array "
        f"({type(error).__name__}); use jnp.where or jax.lax.cond, and jax.numpy in place of NumPy"
    )


def _is_ordinary(array: Any) -> bool:
    """A mask may hold -inf."""
    sizes = np.abs(array[(array != 0) & (array != -np.inf)])
    return bool(np.all((sizes > 1 / _EXTREME) & (sizes < _EXTREME)))


@contextmanager
def _own_state() -> Iterator[None]:
    """The caller's debugging modes do not reach the trace."""
    with jax.disable_jit(False), jax.debug_nans(False), jax.debug_infs(False), warnings.catch_warnings():
        warnings.simplefilter("ignore")
        yield
