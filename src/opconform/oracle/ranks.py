"""Which of several equal integers an index points at is not judged, as it is not among floats."""

import itertools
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


def tied(spec: Spec, operands: Operands, definition: Callable[[Arrays], tuple[Any, ...]], index: int) -> Any:
    """The elements of an output of indices that change when ties are broken."""
    if not operands.are_exact(spec) or not _RANKS.search(spec.reference.text):
        return False
    data = {
        name: x.astype(object) for name, x in operands.arrays.items() if not spec.model.inputs[name].dtype
    }
    count = sum(x.size for x in data.values())
    numbers = iter(range(count))
    places = {name: np.fromiter(numbers, np.int64, x.size).reshape(x.shape) for name, x in data.items()}
    first, found = definition({})[index], np.False_
    # Equal elements differ in some bit of their place. Those with that bit set go first and then last,
    # which moves every one of them.
    for bit, sign in itertools.product(range(count.bit_length()), (1, -1)):
        moved = {
            name: data[name] + (sign * count * (place >> bit & 1) + place) * Fraction(1, 4 * count)
            for name, place in places.items()
        }
        found = found | (definition(moved)[index] != first)
    return found
