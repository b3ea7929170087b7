"""A traced function, in terms that need no framework."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

Array = Any
# Gives one array for each result of an op. In a tuple of several, a function of no arguments may stand
# for a result, and is called only if the graph reads it.
Rule = Callable[..., Any]


@dataclass(frozen=True, eq=False)
class Value:
    """One tensor of a graph. `dtype` is the one that the traced function saw."""

    dtype: str

    @property
    def is_inexact(self) -> bool:
        return self.dtype.startswith(("float", "bfloat", "complex"))


@dataclass(frozen=True)
class Node:
    # The key of its rule.
    op: str
    # Values, constants, and lists or tuples of them.
    args: tuple[Any, ...]
    kwargs: Mapping[str, Any]
    # None for a result that nothing reads.
    results: tuple[Value | None, ...]
    # The framework's own results in float64. Those that it gives are compared with the rule's.
    expected: Mapping[Value, Array] = field(default_factory=dict)
    # What a refusal calls it, if not `op`.
    label: str = ""
    # Whether its integer results choose among equal values, where the framework may choose another.
    breaks_ties: bool = False


@dataclass(frozen=True)
class Graph:
    inputs: tuple[Value, ...]
    nodes: tuple[Node, ...]
    outputs: tuple[Value, ...]
    # Values that chose a branch or a shape. The graph holds only while they stay the same.
    decisions: tuple[Value, ...] = ()
    # Floats that left for Python. They came back as constants, if at all.
    numbers: tuple[Value, ...] = ()

    def pruned(self) -> "Graph":
        return replace(self, nodes=self._behind([*self.outputs, *self.decisions, *self.numbers])[0])

    def without_expected(self) -> "Graph":
        return replace(self, nodes=tuple(replace(node, expected={}) for node in self.nodes))

    def follow_floats(self, values: Iterable[Value]) -> bool:
        """Whether any of them depends on a float input."""
        return any(value.is_inexact for value in self._behind(values)[1].intersection(self.inputs))

    def _behind(self, values: Iterable[Value]) -> tuple[tuple[Node, ...], set[Value]]:
        live, kept = set(values), []
        for node in reversed(self.nodes):
            if not live.isdisjoint(node.results):
                kept.append(replace(node, results=tuple(r if r in live else None for r in node.results)))
                live.update(values_in([node.args, list(node.kwargs.values())]))
        return tuple(reversed(kept)), live


def values_in(arguments: Sequence[Any]) -> Iterator[Value]:
    for argument in arguments:
        if isinstance(argument, Value):
            yield argument
        elif type(argument) in (list, tuple):
            yield from values_in(argument)
