"""The inputs that a kernel can take as exact, since it starts by subtracting their largest."""

import autograd.numpy as anp

from opconform.definition.tape import Tape
from opconform.oracle.rounding import adds_zero, is_exact

_MAXIMA = {anp.max, anp.amax, anp.maximum}


def shifted_inputs(tape: Tape) -> set[int]:
    """Their steps. A difference of near values is exact, so x - max(x) is right however large x is."""
    sources: dict[int, set[int]] = {}
    maxima, found = set[int](), set[int]()
    for index, step in enumerate(tape.steps):
        parents = [parent for _, parent in step.links]
        if step.function is None:
            sources[index] = {index}
        elif all(parent in sources for parent in parents):
            own = set[int]().union(*(sources[parent] for parent in parents))
            if is_exact(step) or adds_zero(step):
                sources[index] = own
                maxima.update([index] * (step.function in _MAXIMA or not maxima.isdisjoint(parents)))
            elif len(parents) == 2 and (
                step.function is anp.logaddexp or (step.function is anp.subtract and parents[1] in maxima)
            ):
                found |= own
    return found
