"""The rules for PyTorch's ATen ops, by the op's name without its overload.

A rule gets the schema's arguments with their defaults, but for those that say where and in which dtype
a result is stored. An in-place or `out=` form uses the rule of the plain one.
"""

from opconform.lowering.aten import (
    activations,
    aliasing,
    elementwise,
    image,
    indexing,
    linalg,
    losses,
    normalisation,
    reductions,
    shapes,
    signal,
    special,
    windows,
)
from opconform.lowering.graph import Rule

_FAMILIES = (
    activations,
    aliasing,
    elementwise,
    image,
    indexing,
    linalg,
    losses,
    normalisation,
    reductions,
    shapes,
    signal,
    special,
    windows,
)
RULES: dict[str, Rule] = {name: rule for family in _FAMILIES for name, rule in family.RULES.items()}
