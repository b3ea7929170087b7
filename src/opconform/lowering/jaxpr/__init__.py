"""The rule of each jaxpr primitive. A rule takes the operands, and by keyword the params that it needs."""

from typing import Any

from opconform.lowering.jaxpr import control, elementwise, indexing, linalg, reductions, shapes

RULES: dict[str, Any] = {
    name: rule
    for module in (control, elementwise, indexing, linalg, reductions, shapes)
    for name, rule in module.RULES.items()
}
