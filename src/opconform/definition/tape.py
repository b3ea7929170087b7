"""Records a computation once as a flat list of steps, to be replayed cheaply with noise.

This module and overrides.py depend on the internals of autograd's tracer.
"""

import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

import autograd.numpy as anp
from autograd.core import VJPNode, VSpace, add_outgrads, sparse_add
from autograd.numpy.numpy_vjps import nograd_functions
from autograd.tracer import Node, isbox, new_box, notrace_primitives, trace_stack
from autograd.util import toposort

from opconform.definition.overrides import overridden

# Autograd's state is global, so threads take turns to evaluate a definition. Replays need no turn.
TRACING = threading.RLock()

ACCUMULATIONS = (VSpace.add, VSpace.mut_add)

_SHAPE_ONLY = {anp.size, anp.zeros_like, anp.ones_like, anp.empty_like, anp.full_like, anp.isscalar}
_UNTRACED = {*nograd_functions, anp.signbit}
_ORDERING = {anp.argmax, anp.argmin, anp.argsort, anp.argpartition}


def _added(space: Any, total: Any, part: Any) -> Any:
    return space._add(space.zeros() if total is None else total, part)


# These two add in place, and a replay must leave each step's value for its other readers.
_WITHOUT_WRITING = {VSpace.mut_add: _added, sparse_add: overridden()(sparse_add.fun)}


@dataclass(slots=True)
class Step:
    """`function` is None for an input. `links` says which of the recorded `args` came from steps."""

    function: Any
    # What a replay calls, on plain arrays.
    compute: Any
    args: tuple[Any, ...]
    kwargs: dict[str, Any]
    links: tuple[tuple[int, int], ...]
    value: Any


@dataclass
class Tape:
    steps: list[Step] = field(default_factory=list)
    # For each decision (a comparison, a sign, an argmax): the steps before it, and whether it ranks elements.
    # Decisions are constants on the tape, so a replay stays on the recorded branch.
    decisions: list[tuple[int, bool]] = field(default_factory=list)
    # How many of them are whole quotients.
    quotients: int = 0

    def add(self, step: Step) -> int:
        self.steps.append(step)
        return len(self.steps) - 1

    def needed(self, outputs: Sequence[Any]) -> list[int]:
        """The steps that `outputs` depend on, in order."""
        live = {slot(output) for output in outputs}
        for index in reversed(range(len(self.steps))):
            if index in live:
                live.update(parent for _, parent in self.steps[index].links)
        return [index for index in range(len(self.steps)) if index in live]

    def replay(
        self,
        order: Sequence[int],
        outputs: Sequence[Any],
        inputs: Sequence[Any] = (),
        disturb: Callable[[int, Any], Any] | None = None,
    ) -> list[Any]:
        """`inputs` replace the first recorded ones, and `disturb` sees each step's result."""
        values: dict[int, Any] = {}
        readers = {parent: index for index in order for _, parent in self.steps[index].links}
        readers |= {made: len(self.steps) for output in outputs if (made := slot(output)) is not None}
        for index in order:
            step = self.steps[index]
            if step.function is None:
                value = inputs[index] if index < len(inputs) else step.value
            else:
                args = list(step.args)
                for position, parent in step.links:
                    args[position] = values[parent]
                value = step.compute(*args, **step.kwargs)
                for _, parent in step.links:
                    if readers[parent] == index:
                        values.pop(parent, None)
            values[index] = disturb(index, value) if disturb else value
        return [output if (made := slot(output)) is None else values[made] for output in outputs]


def slot(value: Any) -> int | None:
    """The step that made a value; None for a constant."""
    return value._node.slot if isbox(value) else None


class _TapeNode(Node):  # type: ignore[misc]
    __slots__ = ("slot", "tape")

    def __init__(
        self, value: Any, function: Any, args: Any, kwargs: Any, positions: Any, parents: Any
    ) -> None:
        self.tape: Tape = parents[0].tape
        links = tuple((position, parent.slot) for position, parent in zip(positions, parents))
        compute = _WITHOUT_WRITING.get(function, function.fun)
        self.slot = self.tape.add(Step(function, compute, args, kwargs, links, value))

    def initialize_root(self, tape: Tape, value: Any) -> None:
        self.tape, self.slot = tape, tape.add(Step(None, None, (), {}, (), value))


@dataclass
class _DecisionLog:
    """Stands in for autograd's set of untraced functions, which is the one place that sees them called."""

    tape: Tape

    def __contains__(self, function: Any) -> bool:
        if function in _UNTRACED and function not in _SHAPE_ONLY:
            self.tape.decisions.append((len(self.tape.steps), function in _ORDERING))
            self.tape.quotients += function is anp.floor_divide
        return function in _UNTRACED


@contextmanager
def recording() -> Iterator[tuple[Tape, Callable[[Any], Any]]]:
    """A new tape, and the function that makes an array one of its inputs."""
    tape = Tape()
    with overridden(), TRACING, trace_stack.new_trace() as level:
        notrace_primitives[_TapeNode] = _DecisionLog(tape)
        yield tape, lambda value: new_box(value, level, _TapeNode.new_root(tape, value))


@dataclass(frozen=True)
class Level:
    """One order of reverse mode, with any number of inputs and outputs."""

    number: int

    def watch(self, value: Any) -> Any:
        return new_box(value, self.number, VJPNode.new_root())

    def holds(self, value: Any) -> bool:
        return bool(isbox(value) and value._trace == self.number)

    def unwrap(self, value: Any) -> Any:
        return value._value if self.holds(value) else value

    def gradients(self, outputs: Sequence[Any], weights: Sequence[Any], inputs: Sequence[Any]) -> list[Any]:
        """Of Σ⟨output, weight⟩ in each watched input."""
        pairs = [(output._node, weight) for output, weight in zip(outputs, weights) if self.holds(output)]
        end = VJPNode.new_root()
        end.parents, end.vjp = [node for node, _ in pairs], lambda _: [weight for _, weight in pairs]
        found: dict[Any, Any] = {end: (None, False)}
        for node in toposort(end):
            for parent, part in zip(node.parents, node.vjp(found[node][0])):
                found[parent] = add_outgrads(found.get(parent), part)
        return [found[x._node][0] if x._node in found else anp.zeros(anp.shape(x)) for x in inputs]


@contextmanager
def reverse_mode() -> Iterator[Level]:
    with overridden(), trace_stack.new_trace() as number:
        yield Level(number)
