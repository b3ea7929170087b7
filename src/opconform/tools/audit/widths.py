"""The sizes at which an op's sharpness is measured."""

from dataclasses import replace

from opconform.cases import sizes
from opconform.cases.grid import grid_of
from opconform.cases.naming import case_of
from opconform.cases.narrow import Long, long_sizes
from opconform.cases.sizes import Settings
from opconform.ids import Case
from opconform.spec.op import Spec

SMALL = "small"
# A small model's hidden size, the length that tier `quick` stretches to, and a vocabulary.
WIDTHS = (512, sizes.LONG, 32_000)
SIZES = (SMALL, *(f"{width:,}" for width in WIDTHS))
# Admits a normalisation of two of the widest rows. First derivatives take fewer passes than a run's oracle.
_BUDGET = 2 * sizes.BUDGET


def cases_by_size(spec: Spec, dtype: str, max_width: int | None = None) -> dict[str, list[list[Case]]]:
    """The default case, and tier `quick`'s wide row and tall batch in their regimes, at each width."""
    grid = grid_of(spec)
    found = {SMALL: [[case] for case in [grid.case(spec.defaults, dtype)] if grid.allows(case)]}
    for size, width in zip(SIZES[1:], WIDTHS):
        if width > (max_width or width):
            break
        long = long_sizes(grid)
        # Where nothing is summed, a longer row shows nothing new.
        chosen = [one for one in long if one.masses] or (long[:1] if width <= sizes.LONG else [])
        resized = [_resized(spec, one, width) for one in chosen]
        found[size] = [
            list(filter(grid.allows, one.cases(grid, dtype)))
            for one in resized
            if _is_affordable(spec, one.settings)
        ]
    return found


def _resized(spec: Spec, long: Long, width: int) -> Long:
    fuller = long.fuller and _with_width(spec, long.fuller, width)
    return replace(long, settings=_with_width(spec, long.settings, width), fuller=fuller)


def _with_width(spec: Spec, settings: Settings, width: int) -> Settings:
    # Tier quick's own length suits a dimension that must be even.
    return (
        settings
        if width == sizes.LONG
        else sizes.resized(settings, sizes.long_handles(spec, settings), width)
    )


def _is_affordable(spec: Spec, settings: Settings) -> bool:
    cost = sizes.trial(spec, case_of(spec, settings, "float64"))
    return cost is not None and cost.work <= _BUDGET
