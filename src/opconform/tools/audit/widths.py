"""The sizes at which an op's sharpness is measured."""

from opconform.cases import sizes
from opconform.cases.grid import grid_of
from opconform.cases.sizes import Settings
from opconform.spec.op import Spec

SMALL = "small"
# A small model's hidden size, the length that tier `quick` stretches to, and a vocabulary.
WIDTHS = (512, sizes.LONG, 32_000)
SIZES = (SMALL, *(f"{width:,}" for width in WIDTHS))
# Admits a normalisation of two of the widest rows. First derivatives take fewer passes than a run's oracle.
_BUDGET = 2 * sizes.BUDGET


def settings_by_size(spec: Spec, max_width: int | None = None) -> dict[str, list[Settings]]:
    """The defaults, and the long cases of tier `quick` at each width that the op's cost allows."""
    stretched = grid_of(spec).stretched(2)
    summed = [settings for settings in stretched if sizes.has_long_sum(spec, settings)]
    found: dict[str, list[Settings]] = {SMALL: [spec.defaults]}
    for size, width in zip(SIZES[1:], WIDTHS):
        # Where nothing is summed, one long dimension is like another, and a longer one shows nothing new.
        chosen = summed or stretched[: width <= sizes.LONG]
        resized = [_with_width(spec, settings, width) for settings in chosen if width <= (max_width or width)]
        found[size] = [s for s in resized if (work := sizes.work(spec, s)) is not None and work <= _BUDGET]
    return found


def _with_width(spec: Spec, settings: Settings, width: int) -> Settings:
    long = [handle for handle, size in sizes.sizes_of(spec, settings).items() if size >= sizes.LONG]
    return settings if width == sizes.LONG else sizes.resized(settings, long, width)
