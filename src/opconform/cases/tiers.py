"""Which cases a tier holds. The draw depends on the spec alone; the seed changes only the data."""

import functools
from collections.abc import Iterator

from opconform.cases.full import full_cases
from opconform.cases.grid import grid_of
from opconform.cases.naming import resolve
from opconform.cases.quick import quick_cases
from opconform.cases.smoke import smoke_cases
from opconform.errors import InputError
from opconform.ids import Case
from opconform.spec.op import Spec


@functools.cache
def draw(spec: Spec, tier: str) -> list[Case]:
    grid = grid_of(spec)
    if tier == "smoke":
        return smoke_cases(grid, draw(spec, "quick"))
    cases = [*_listed(spec), *quick_cases(grid), *(full_cases(grid) if tier == "full" else ())]
    found = [case for case in dict.fromkeys(cases) if grid.allows(case)]
    if not found:
        raise InputError(spec.document.problem(("inputs",), "no dtype has a value inside every range"))
    # Neighbours share shapes, which spares the backends that compile.
    return sorted(found, key=lambda case: (len(case.settings), str(case.settings), case.dtype))


def combinations(spec: Spec) -> list[Case]:
    """A plain case for each valid combination of params."""
    grid = grid_of(spec)
    return [grid.case(grid.settings(choice), grid.steady) for choice in grid.choices()]


def _listed(spec: Spec) -> Iterator[Case]:
    for index, text in enumerate(spec.model.cases):
        try:
            yield resolve(spec, text)
        except InputError as error:
            raise InputError(spec.document.problem(("cases", index), str(error))) from None
