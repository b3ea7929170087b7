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
# An accumulator that rounds once a tile shows reliably only at such a length.
_VOCABULARY = 32_003


def narrow_cases(grid: Grid) -> Iterator[Case]:
    spec = grid.spec
    dtypes = [name for name in spec.model.dtypes if DTYPES[name].is_narrow]
    long = _long(grid) if dtypes else []
    cost = sizes.trial(spec, grid.case(grid.roomy, "float64"))
    weights = [name for name, declared in spec.model.inputs.items() if declared.mixed]
    for dtype in dtypes:
        # Whether the squares of a thousand overflow.
        is_short = DTYPES[dtype].largest < 1e3**2
        regimes = ["large", "spread", *["pm1e3"] * is_short]
        regimes += ["slight" if is_short else "tiny"] if cost and cost.has_eps else []
        yield from (grid.case(grid.roomy, dtype, regime=regime) for regime in regimes)
        yield grid.case(spec.defaults, dtype, layout="stepped", gy_layout="fortran")
        yield from (grid.case(settings, dtype) for settings in grid.short[1 : 1 + _MIXTURES])
        for settings, masses in long:
            positive = grid.case(settings, dtype, regime="positive")
            yield positive if grid.allows(positive) else grid.case(settings, dtype)
            yield from (grid.case(settings, dtype, regime=regime) for regime in masses)
            # In a periodic product, one vector lane overflows and another underflows, in any dtype.
            if masses and not (cost and cost.has_product):
                yield grid.case(_longest(grid, settings), dtype, regime="periodic")
        for settings in [spec.defaults, *(settings for settings, _ in long)] if weights else ():
            present = grid.slots(grid.case(settings, dtype))
            yield grid.case(settings, dtype, mixed={n: ACCUMULATOR.name for n in weights if n in present})


def _long(grid: Grid) -> list[tuple[Settings, list[str]]]:
    """A wide row and a tall batch, each with the regimes that move its mass, if it is summed over."""
    spec = grid.spec

    def long_axis(settings: Settings) -> int:
        shape = sizes.lead_shape(spec, settings)
        return shape.index(max(shape)) if max(shape, default=0) >= sizes.LONG_INPUT else -1

    stretched = sorted([*grid.stretched(), *grid.long], key=long_axis)
    reduced = [settings for settings in stretched if sizes.reduces_long(spec, settings)]
    wide, tall = (reduced or stretched)[-1:], [s for s in stretched if long_axis(s) >= 0][:1]
    every = [name for name, regime in REGIMES.items() if regime.mass]
    found = [(s, every if reduced or sizes.has_long_gradient_sum(spec, s) else []) for s in wide]
    is_summed = (s for s in tall if s not in wide and (s in reduced or sizes.has_long_gradient_sum(spec, s)))
    return found + [(settings, every[-1:]) for settings in is_summed]


def _longest(grid: Grid, long: Settings) -> Settings:
    """As long as a language model's logits, if the oracle can afford that."""
    spec = grid.spec
    settings = sizes.resized(long, sizes.long_handles(spec, long), _VOCABULARY)
    cost = sizes.trial(spec, grid.case(long, "float64"))
    is_cheap = cost is not None and cost.work * _VOCABULARY / sizes.LONG <= 2 * sizes.BUDGET
    return settings if is_cheap and sizes.is_call(spec, settings) else long
