"""Which of several equal integers an index points at is not judged, as it is not among floats."""

import re
from collections.abc import Callable
from fractions import Fraction
from typing import Any

import numpy as np

from opconform.cases.data import Operands
from opconform.oracle.derivatives import Arrays
from opconform.spec.op import Spec

# Integers leave nothing on a tape, so only the text shows that they are ranked.
_RANKS = re.compile(r"\barg(sort|max|min|partition)\b")
# The middle one of three stays in place under two orders.
_ORDERS = 8


def tied(spec: Spec, operands: Operands, definition: Callable[[Arrays], tuple[Any, ...]], index: int) -> Any:
    """The elements of an output of indices that change when ties are broken."""
    if not operands.are_exact(spec) or not _RANKS.search(spec.reference.text):
        return False
    data = {
        name: x.astype(object) for name, x in operands.arrays.items() if not spec.model.inputs[name].dtype
    }
    rng, found = np.random.default_rng(0), np.False_
    first = definition({})[index]
    for _ in range(_ORDERS // 2):
        moves = {
            name: rng.permutation(x.size).reshape(x.shape) * Fraction(1, 4 * x.size + 1)
            for name, x in data.items()
        }
        for sign in (1, -1):
            found = found | (
                definition({name: x + sign * moves[name] for name, x in data.items()})[index] != first
            )
    return found
