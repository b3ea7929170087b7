"""Compares each rule's result with the framework's own, in float64."""

from collections.abc import Mapping, Sequence

import numpy as np

from opconform.definition.rules import Maxima, watching
from opconform.lowering.evaluate import evaluate
from opconform.lowering.graph import Array, Graph, Node, Rule, Value, values_in
from opconform.lowering.refusals import Disagreement

# Of a result's largest element. A wrong rule is off by far more, and a special function's series by less.
_AGREEMENT = 1e-6
# Of an op's largest operand, for results that cancel to nothing.
_CANCELLATION = 1e-12


def verify(graph: Graph, arrays: Sequence[Array], rules: Mapping[str, Rule]) -> None:
    """Each node reads the framework's values, so that errors do not add up and the right op is named."""
    sizes = {value: _largest(array) for value, array in zip(graph.inputs, arrays)}

    def compared(node: Node, value: Value, found: Array) -> Array:
        expected = node.expected.get(value)
        sizes[value] = _largest(found if expected is None else expected)
        if expected is None:
            return found
        if node.breaks_ties and not value.is_inexact:
            return expected
        operand = max((sizes[read] for read in values_in(node.args)), default=0.0)
        if difference := _difference(found, expected, _AGREEMENT * sizes[value] + _CANCELLATION * operand):
            raise Disagreement(
                f"the lowering of {node.label or node.op} disagrees with the framework's own float64 "
                f"result: {difference}"
            )
        return expected

    # This walk's calls of `max` are no part of a recording that may be under way.
    with watching(Maxima()):
        evaluate(graph, arrays, rules, compared)


def _largest(array: Array) -> float:
    if array.dtype.kind not in "fc":
        return 0.0
    size = np.abs(array)
    return float(np.max(size, initial=0.0, where=np.isfinite(size)))


def _difference(found: Array, expected: Array, limit: float) -> str:
    if found.shape != expected.shape:
        return f"shape {list(found.shape)}, not {list(expected.shape)}"
    if np.array_equal(found, expected):
        return ""
    same = found == expected
    if expected.dtype.kind in "fc":
        same = same | (np.abs(found - expected) <= limit) | (np.isnan(found) & np.isnan(expected))
    if same.all():
        return ""
    at = np.unravel_index(np.argmin(same), same.shape)
    return f"{found[at]}, not {expected[at]}, at {[int(i) for i in at]}"
