"""A definition and all its derivatives, recorded on one tape."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import autograd.numpy as anp
import numpy as np
from autograd.tracer import getval

from opconform.definition.primitives import factor, over_itself
from opconform.definition.rules import Maxima, watching
from opconform.definition.tape import Tape, recording, reverse_mode

# A quantity (forward, backward, double_backward, jvp, forward_over_forward) and one of its tensors.
Name = tuple[str, str]
Arrays = Mapping[str, Any]

# Of a tensor's largest value. Stopping a true shift changes only rounding, and any other max far more.
_SAME = 1e-6
# Each max that is tried alone costs a recording, and a loop may call hundreds.
_MOST_SHIFTS = 8


@dataclass(frozen=True)
class Problem:
    function: Callable[[Arrays], tuple[Any, ...]]
    # The float inputs; `variables` are the ones to differentiate.
    arrays: Arrays
    variables: list[str]
    # One upstream gradient for each output; None for an integer one.
    gy: list[Any]
    tangents: Arrays
    # Empty where forward over forward is not wanted.
    second_tangents: Arrays
    # The highest derivative wanted: 0, 1 or 2.
    order: int


@dataclass(frozen=True)
class Recording:
    tape: Tape
    outputs: dict[Name, Any]
    maxima: Maxima
    # How many decisions the forward pass made.
    forward_decisions: int

    @cached_property
    def order(self) -> list[int]:
        return self.tape.needed(list(self.outputs.values()))

    @cached_property
    def values(self) -> dict[Name, Any]:
        return {name: np.asarray(getval(output)) for name, output in self.outputs.items()}

    def replay(
        self, inputs: Arrays | None = None, disturb: Callable[[int, Any], Any] | None = None
    ) -> dict[Name, Any]:
        found = self.tape.replay(
            self.order, list(self.outputs.values()), list((inputs or {}).values()), disturb
        )
        return dict(zip(self.outputs, found))


def output_names(prefix: str, count: int) -> list[str]:
    return [prefix] if count == 1 else [f"{prefix}[{index}]" for index in range(count)]


def record(
    problem: Problem, arrays: Arrays | None = None, shifts: Collection[int] = (), are_exact: bool = False
) -> Recording:
    """Reverse mode three times over gives every check:

    gx = ∇x ⟨y, gy⟩;  (hx, J v) = ∇(x, gy) ⟨gx, v⟩;  vᵀ H w = ∇gy ⟨hx, w⟩.
    """
    maxima, variables = Maxima(shifts, are_exact=are_exact), problem.variables
    with (
        watching(maxima),
        recording() as (tape, watch),
        reverse_mode() as third,
        reverse_mode() as second,
        reverse_mode() as first,
    ):
        inputs = {name: watch(array) for name, array in (arrays or problem.arrays).items()}
        x2 = [second.watch(inputs[name]) if problem.order == 2 else inputs[name] for name in variables]
        x1 = [first.watch(x) if problem.order else x for x in x2]
        ys = problem.function(inputs | dict(zip(variables, x1)))
        forward_decisions = len(tape.decisions)
        y_names, gy_names = output_names("y", len(ys)), output_names("gy", len(ys))
        found = {("forward", name): y for name, y in zip(y_names, ys)}
        if problem.order:
            floats = [index for index, gy in enumerate(problem.gy) if gy is not None]
            gy0 = [watch(problem.gy[index]) for index in floats]
            gy3 = [third.watch(gy) for gy in gy0] if problem.second_tangents else gy0
            gy2 = [second.watch(gy) for gy in gy3]
            gx = first.gradients([ys[index] for index in floats], gy2, x1)
            found |= {("backward", name): g for name, g in zip(variables, gx)}
        if problem.order == 2:
            beside = _beside_product(tape, list(inputs))
            gx = [g * over_itself(x) if name in beside else g for name, g, x in zip(variables, gx, x2)]
            both = second.gradients(gx, [watch(problem.tangents[name]) for name in variables], [*x2, *gy2])
            hx, jv = both[: len(x2)], both[len(x2) :]
            found |= {("double_backward", name): h for name, h in zip(variables, hx)}
            for index, tangent in zip(floats, jv):
                found["double_backward", gy_names[index]] = found["jvp", y_names[index]] = tangent
        if problem.second_tangents:
            bends = third.gradients(hx, [watch(problem.second_tangents[name]) for name in variables], gy3)
            found |= {("forward_over_forward", y_names[index]): bend for index, bend in zip(floats, bends)}
        outputs = {name: third.unwrap(second.unwrap(first.unwrap(value))) for name, value in found.items()}
    for (quantity, name), value in outputs.items():
        if quantity == "backward" and anp.shape(value) != np.shape(problem.arrays[name]):
            raise ValueError(f"the gradient of '{name}' came out with shape {anp.shape(value)}")
    return Recording(tape, outputs, maxima, forward_decisions)


def _beside_product(tape: Tape, inputs: list[str]) -> set[str]:
    """The inputs outside a definition's product, as x in x * prod(w). Kernels may take them as factors."""
    inside = {index for index, step in enumerate(tape.steps) if step.function is factor}
    if not inside:
        return set()
    for index in reversed(range(len(tape.steps))):
        if index in inside:
            inside.update(parent for _, parent in tape.steps[index].links)
    # The tape's first steps are the inputs.
    return {name for index, name in enumerate(inputs) if index not in inside}


def with_shifts_stopped(problem: Problem, plain: Recording) -> Recording | None:
    """The same derivatives without those through a `max` that cancels, as in softmax; None if none does."""

    def same(shifts: Collection[int]) -> Recording | None:
        other = record(problem, shifts=shifts)
        for name, value in plain.values.items():
            gap = np.abs(1.0 * value - other.values[name])
            if np.any(gap > _SAME * np.max(np.abs(value), initial=1, where=np.isfinite(value))):
                return None
        return other

    calls = range(plain.maxima.calls if problem.order else 0)
    if not calls:
        return None
    if (found := same(calls)) or len(calls) == 1:
        return found
    shifts = [call for call in calls[:_MOST_SHIFTS] if same([call])]
    return same(shifts) if shifts else None
