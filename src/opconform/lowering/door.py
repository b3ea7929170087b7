"""A function as a definition: traced once for each case, and walked for each call."""

import functools
import importlib
import importlib.util
import random
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from importlib.machinery import PathFinder
from types import ModuleType
from typing import Any

import numpy as np
from autograd.tracer import getval, isbox

from opconform.definition.overrides import overridden
from opconform.files import shipped
from opconform.lowering.evaluate import evaluate
from opconform.lowering.graph import Array, Graph, Rule
from opconform.lowering.refusals import DrawsRandomNumbers, Refusal, random_numbers
from opconform.lowering.verify import verify

# The oracle moves a case's values by less than these shares of each element and of the largest.
_NEAR_ELEMENT, _NEAR_LARGEST = 0.1, 0.01


@functools.cache
def tracer_module(framework: str) -> ModuleType:
    """`adapters/NAME/NAME_tracer`, a module or a package. It has `RULES`, and a class `Tracer`."""
    name = f"{framework}_tracer"
    spec = PathFinder.find_spec(name, [str(shipped("adapters") / framework)])
    if spec is None or spec.loader is None:
        raise Refusal(f"a reference in '{framework}' cannot be lowered")
    sys.modules[name] = module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


@dataclass(frozen=True)
class _Trace:
    graph: Graph
    arrays: list[Array]
    dtypes: tuple[str, ...]

    def serves(self, arrays: Sequence[Array], dtypes: tuple[str, ...]) -> bool:
        plain = [np.asarray(getval(array)) for array in arrays]
        if dtypes != self.dtypes or [a.shape for a in plain] != [a.shape for a in self.arrays]:
            return False
        moved = [(a, b) for a, b in zip(plain, self.arrays) if not np.array_equal(a, b, equal_nan=True)]
        if moved and self.graph.follow_floats(self.graph.decisions):
            return False
        # On a tape a Python number stays as it is, like any other constant for derivatives.
        if moved and self.graph.follow_floats(self.graph.numbers) and not any(map(isbox, arrays)):
            return False
        return all(a.dtype.kind in "fc" and _is_near(a, b) for a, b in moved)


def _is_near(moved: Array, base: Array) -> bool:
    largest = np.max(np.abs(base), initial=0.0, where=np.isfinite(base)) or 1.0
    return bool(np.allclose(moved, base, _NEAR_ELEMENT, _NEAR_LARGEST * largest, equal_nan=True))


class Lowered:
    """`arrays` are float64, int64 or bool, or the tape's boxes of them; the function sees them in `dtypes`.

    Each method raises Refusal or ReferenceRaised. Either may depend on the values.
    """

    def __init__(self, function: Callable[..., Any], framework: str, verifies: bool = True) -> None:
        """`verifies` is off where the framework's own ops are under test, and so cannot vouch for a rule."""
        module = tracer_module(framework)
        self._verifies = verifies
        self._tracer = module.Tracer(function)
        self._rules: Mapping[str, Rule] = module.RULES
        self._last: _Trace | None = None
        # A tracer that remembers its traces would not draw them again.
        self._drew: DrawsRandomNumbers | None = None

    def __call__(self, arrays: Sequence[Array], dtypes: Sequence[str]) -> tuple[Array, ...]:
        with overridden(), np.errstate(all="ignore"):
            return evaluate(self.graph(arrays, dtypes), arrays, self._rules)

    def output_dtypes(self, arrays: Sequence[Array], dtypes: Sequence[str]) -> tuple[str, ...]:
        return tuple(output.dtype for output in self.graph(arrays, dtypes).outputs)

    def graph(self, arrays: Sequence[Array], dtypes: Sequence[str]) -> Graph:
        with overridden(), np.errstate(all="ignore"):
            if self._last is None or not self._last.serves(arrays, tuple(dtypes)):
                plain = [np.array(getval(array)) for array in arrays]
                graph = self._traced(plain, tuple(dtypes)).pruned()
                if self._verifies:
                    verify(graph, plain, self._rules)
                self._last = _Trace(graph.without_expected(), plain, tuple(dtypes))
        return self._last.graph

    def _traced(self, arrays: Sequence[Array], dtypes: tuple[str, ...]) -> Graph:
        if self._drew:
            raise self._drew
        try:
            with _without_random_numbers():
                graph: Graph = self._tracer.trace(arrays, dtypes)
        except DrawsRandomNumbers as error:
            self._drew = error
            raise
        return graph


def lowered(function: Callable[..., Any], framework: str) -> Lowered:
    """`function` takes only tensors, and returns a flat tuple of them."""
    return Lowered(function, framework)


@contextmanager
def _without_random_numbers() -> Iterator[None]:
    """From Python's and NumPy's global generators, which no tracer sees."""
    python, numpy = random.getstate(), np.random.get_state()
    try:
        yield
        if random.getstate() != python:
            raise random_numbers("Python's random")
        if not all(map(np.array_equal, np.random.get_state(), numpy)):
            raise random_numbers("numpy.random")
    finally:
        random.setstate(python)
        np.random.set_state(numpy)
