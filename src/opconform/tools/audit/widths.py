"""The sizes at which an op's sharpness is measured."""

from opconform.cases import sizes
from opconform.cases.grid import grid_of
from opconform.cases.naming import case_of
from opconform.cases.narrow import narrow_cases
from opconform.cases.regimes import REGIMES
from opconform.cases.sizes import Settings
from opconform.ids import Case
from opconform.spec.op import Spec

SMALL = "small"
# A small model's hidden size, the length that tier `quick` stretches to, and a vocabulary.
WIDTHS = (512, sizes.LONG, 32_000)
SIZES = (SMALL, *(f"{width:,}" for width in WIDTHS))
# Admits a normalisation of two of the widest rows. First derivatives take fewer passes than a run's oracle.
_BUDGET = 2 * sizes.BUDGET


def settings_by_size(spec: Spec, max_width: int | None = None) -> dict[str, list[Settings]]:
    """The defaults, and the long cases of tier `quick` at each width that the op's cost allows."""
    long = [
        case
        for case in narrow_cases(grid_of(spec))
        if _long_handles(spec, {**spec.defaults, **case.settings})
    ]
    # A long dimension has its mass moved if the op or a gradient sums over it.
    summed = {repr(case.settings): case for case in long if REGIMES[case.regime].mass}
    found: dict[str, list[Settings]] = {SMALL: [spec.defaults]}
    for size, width in zip(SIZES[1:], WIDTHS):
        # Where nothing is summed, a longer row shows nothing new.
        chosen = list(summed.values()) or (long[:1] if width <= sizes.LONG else [])
        resized = [_with_width(spec, case, width) for case in chosen if width <= (max_width or width)]
        found[size] = [settings for settings in resized if _is_affordable(spec, settings)]
    return found


def _long_handles(spec: Spec, settings: Settings) -> list[sizes.Handle]:
    return [handle for handle, size in sizes.sizes_of(spec, settings).items() if size >= sizes.LONG_INPUT]


def _with_width(spec: Spec, case: Case, width: int) -> Settings:
    settings = {**spec.defaults, **case.settings}
    # Tier quick's own length suits a dimension that must be even.
    return settings if width == sizes.LONG else sizes.resized(settings, _long_handles(spec, settings), width)


def _is_affordable(spec: Spec, settings: Settings) -> bool:
    cost = sizes.trial(spec, case_of(spec, settings, "float64"))
    return cost is not None and cost.work <= _BUDGET
