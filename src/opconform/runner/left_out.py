"""The cases that a backend or binding does not claim."""

import math
from collections.abc import Iterator

from opconform.cases import sizes
from opconform.cases.regimes import REGIMES
from opconform.checks import Check
from opconform.errors import suggest
from opconform.ids import Case
from opconform.spec.binding import LeaveOut
from opconform.spec.document import Document, Key
from opconform.spec.op import Spec
from opconform.worker.layouts import LAYOUTS

STRIDED = "strided"
# The layouts that `mixed` gives to a call's inputs.
_IN_MIXED = "fortran", "stepped"


def left_out(rule: LeaveOut, spec: Spec, case: Case, check: Check) -> str | None:
    """What the case has that the rule names."""
    layouts = [case.layout, *[case.gy_layout] * check.quantity.reads_gy]
    for layout in (name for name in layouts if name != "c"):
        if STRIDED in rule.layouts:
            return "strided layouts"
        for name in (layout, *(_IN_MIXED if layout == "mixed" else ())):
            if name in rule.layouts:
                return f"the layout {name}"
    if case.regime in rule.regimes:
        return f"the regime {case.regime}"
    for shape in sizes.shapes(spec, case.settings).values() if rule.elements_over or rule.length_over else ():
        if rule.length_over and max(shape, default=0) > rule.length_over:
            return f"axes longer than {rule.length_over:,}"
        if rule.elements_over and math.prod(shape) > rule.elements_over:
            return f"inputs of over {rule.elements_over:,} elements"
    return None


def problems(rule: LeaveOut | None, document: Document, key: Key) -> Iterator[str]:
    strided = [*(name for name in LAYOUTS if name != "c"), STRIDED]
    for field, known in (("layouts", strided), ("regimes", list(REGIMES))):
        for name in (name for name in getattr(rule, field, ()) if name not in known):
            hint = suggest(name, known) or f": {', '.join(known)}"
            yield document.problem((*key, "leave_out", field), f"'{name}' is not one of the {field}{hint}")
