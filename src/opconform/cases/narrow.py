"""Cases for the narrow dtypes, where a small term shows only if the values make it large."""

from collections.abc import Iterator

from opconform.cases import sizes
from opconform.cases.grid import Grid
from opconform.cases.regimes import REGIMES
from opconform.cases.sizes import Settings
from opconform.dtypes import ACCUMULATOR, DTYPES
from opconform.ids import Case

# Each mixture of params costs the backends that compile a new trace.
_MIXTURES = 2


def narrow_dtypes(grid: Grid) -> list[str]:
    return [name for name in grid.spec.model.dtypes if DTYPES[name].is_narrow]


def narrow_cases(grid: Grid, stretched: list[Settings]) -> Iterator[Case]:
    spec = grid.spec
    masses = [name for name, regime in REGIMES.items() if regime.mass]
    summed = [settings for settings in [*grid.long, *stretched] if sizes.has_long_sum(spec, settings)]
    weights = dict.fromkeys((n for n, found in spec.model.inputs.items() if found.mixed), ACCUMULATOR.name)
    for dtype in narrow_dtypes(grid):
        # A dtype of short range overflows in the squares of pm1e3, and underflows in those of tiny.
        is_short = DTYPES[dtype].largest < 1e3**2
        for regime in ("large", "spread", *(("pm1e3", "small") if is_short else ("tiny",))):
            yield grid.case(grid.roomy, dtype, regime=regime)
        yield grid.case(spec.defaults, dtype, layout="stepped", gy_layout="fortran")
        yield from (grid.case(settings, dtype) for settings in grid.short[1 : 1 + _MIXTURES])
        yield from (grid.case(settings, dtype, regime=regime) for settings in summed for regime in masses)
        for settings in [spec.defaults, *stretched] if weights else ():
            present = grid.slots(grid.case(settings, dtype))
            yield grid.case(settings, dtype, mixed={n: wide for n, wide in weights.items() if n in present})
