"""Tier `smoke`: one case of `quick` for each kind of fault."""

from collections.abc import Callable

from opconform.cases import sizes
from opconform.cases.grid import Grid
from opconform.cases.identities import identity_cases
from opconform.cases.regimes import REGIMES, is_plain
from opconform.dtypes import is_narrow
from opconform.ids import Case

Kind = Callable[[Case], bool]


def smoke_cases(grid: Grid, quick: list[Case]) -> list[Case]:
    quick = [
        c for c in quick if c.dtype in grid.spec.main_dtypes and not REGIMES[c.regime].may_refuse
    ] or quick
    short = [case for case in quick if not case.mixed and not sizes.is_long(grid.spec, case.settings)]
    chosen: list[Case] = []

    def cost(case: Case) -> tuple[bool, bool]:
        # Most of a backend's time goes into tracing each new shape, dtype and set of params,
        # and a plain case also takes the variants.
        is_traced = any((case.settings, case.dtype) == (other.settings, other.dtype) for other in chosen)
        return not is_traced, is_plain(case)

    for kinds in _kinds(grid):
        if any(map(kinds[0], chosen)):
            continue
        # A spec may list only long sizes, or have no case of the best kind.
        matches = (
            [case for case in short or quick if case not in chosen and is_wanted(case)] for is_wanted in kinds
        )
        if candidates := next(filter(None, matches), None):
            chosen.append(min(candidates, key=cost))
    for name in grid.spec.model.identities:
        if not identity_cases(grid.spec, name, chosen):
            cheapest_first = [*sorted(short, key=cost), *quick]
            chosen += next(([c] for c in cheapest_first if identity_cases(grid.spec, name, [c])), [])
    return [case for case in quick if case in chosen]


def _kinds(grid: Grid) -> list[list[Kind]]:
    """Each kind of case, followed by what to take where a spec has none."""
    default = grid.case(grid.spec.defaults, grid.steady)

    def steady_in(*regimes: str) -> Kind:
        return lambda case: case.dtype == grid.steady and case.regime in regimes and not case.focus

    def wanders(case: Case) -> bool:
        return case.dtype == grid.wandering and REGIMES[case.regime].tame and not is_plain(case)

    def changes_the_op(case: Case) -> bool:
        return bool(case.settings.keys() & grid.spec.reference_params)

    def is_strided(case: Case) -> bool:
        return case.layout in ("stepped", "fortran", "reversed", "mixed") and case.gy_layout != "c"

    def wanders_strided(case: Case) -> bool:
        return wanders(case) and is_strided(case) and (changes_the_op(case) or not grid.spec.reference_params)

    return [
        [lambda case: case == default, lambda case: True],
        # Of the narrow dtypes, most backends have this one.
        [lambda case: case.dtype == "float16", lambda case: is_narrow(case.dtype)],
        # A param that is ignored, or a step in lower precision.
        [wanders_strided, lambda case: wanders(case) and changes_the_op(case), changes_the_op, wanders],
        # Overflow, underflow and cancellation.
        [steady_in("spread")],
        # Kinks, and elements that a kernel must choose between.
        [steady_in("ties")],
        # Strides that are ignored, in an input or in the upstream gradient.
        [is_strided],
    ]
