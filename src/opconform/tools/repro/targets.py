"""The right values and their limits, as templates/judge.py takes them."""

from collections.abc import Mapping

import numpy as np

from opconform.dtypes import DTYPES
from opconform.oracle.targets import Target
from opconform.results import Row
from opconform.runner.compare import ratios
from opconform.tools.repro.literals import array_literal, block


def targets_literal(targets: Mapping[str, Target] | None, row: Row) -> str:
    return "None" if targets is None else block("[]", (_target(*item, row) for item in targets.items()))


def whole_rules_literal(targets: Mapping[str, Target] | None) -> str:
    """Apart from the targets, whose form a template that replaces `judge` or `differs` relies on."""
    entries = [
        f"{name!r}: ({rules.max_gain!r}, {rules.max_scatter!r},\n {array_literal(rules.scale)})"
        for name, target in (targets or {}).items()
        if (rules := target.pooled)
    ]
    return block("{}", entries) if entries else "{}"


def _target(name: str, target: Target, row: Row) -> str:
    value, tolerance = target.value, target.tolerance
    if value.dtype.kind == "f":
        with np.errstate(all="ignore"):
            # Past the dtype's end the right value is an overflow.
            rounded = DTYPES[target.dtype].round(value)
            value = np.where(np.isinf(rounded), rounded, value)
        # Near it the harness also allows one, so those elements are judged only if they show the fault.
        is_lax = np.asarray(np.isfinite(target.value) & (ratios(target, np.copysign(np.inf, value)) <= 1))
        for element in row.detail.worst if row.detail and row.detail.tensor == name else ():
            is_lax[tuple(element.index)] = False
        tolerance = np.where(is_lax, np.nan, tolerance)
    return f"({name!r}, {target.dtype!r},\n {array_literal(value)},\n {array_literal(np.asarray(tolerance))})"
