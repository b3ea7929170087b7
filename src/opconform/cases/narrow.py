"""Cases for the narrow dtypes, where a small term shows only if the values make it large."""

from collections.abc import Iterator
from dataclasses import dataclass

from opconform.cases import sizes
from opconform.cases.grid import Grid
from opconform.cases.regimes import REGIMES
from opconform.cases.sizes import Settings
from opconform.dtypes import ACCUMULATOR, DTYPES, is_narrow
from opconform.ids import Case

# Each mixture of params costs the backends that compile a new trace.
_MIXTURES = 2
# An accumulator that rounds once a tile shows reliably only at such a length.
_VOCABULARY = 32_003
# Their errors average to about a third, and a normalisation over so many columns is not degenerate.
_ROWS = 8
_ROWS_OF_LOGSUMEXP = 32


@dataclass(frozen=True)
class Long:
    """Params with one long dimension."""

    settings: Settings
    # The regimes that move its mass, if it is summed over.
    masses: list[str]
    is_periodic: bool
    # The same with more rows, for an op whose rows each have one error that does not cancel within them.
    fuller: Settings | None

    def cases(self, grid: Grid, dtype: str) -> Iterator[Case]:
        positive = grid.case(self.settings, dtype, regime="positive")
        yield positive if grid.allows(positive) else grid.case(self.settings, dtype)
        for regime in [*self.masses, *["periodic"] * self.is_periodic]:
            yield grid.case(self.settings, dtype, regime=regime)
        if self.fuller:
            yield grid.case(self.fuller, dtype, regime="initialised")


def narrow_cases(grid: Grid) -> Iterator[Case]:
    spec = grid.spec
    dtypes = [name for name in spec.model.dtypes if is_narrow(name)]
    long = long_sizes(grid) if dtypes else []
    cost = sizes.trial(spec, grid.case(grid.roomy, spec.trial_dtype))
    weights = [name for name, declared in spec.model.inputs.items() if declared.mixed is True]
    for dtype in dtypes:
        # Whether the squares of a thousand overflow.
        is_short = DTYPES[dtype].largest < 1e3**2
        regimes = ["large", "spread", *["pm1e3"] * is_short]
        regimes += ["slight" if is_short else "tiny"] if cost and cost.has_eps else []
        yield from (grid.case(grid.roomy, dtype, regime=regime) for regime in regimes)
        yield grid.case(spec.defaults, dtype, layout="stepped", gy_layout="fortran")
        yield from (grid.case(settings, dtype) for settings in grid.short[1 : 1 + _MIXTURES])
        for one in long:
            for case in one.cases(grid, dtype):
                is_periodic = REGIMES[case.regime].is_periodic
                yield (
                    grid.case(_longest(grid, one.settings), dtype, regime=case.regime)
                    if is_periodic
                    else case
                )
        for settings in [spec.defaults, *(one.settings for one in long)] if weights else ():
            present = grid.slots(grid.case(settings, dtype))
            yield grid.case(settings, dtype, mixed={n: ACCUMULATOR.name for n in weights if n in present})


def long_sizes(grid: Grid) -> list[Long]:
    """A wide row and a tall batch."""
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
    found += [(settings, every[-1:]) for settings in is_summed]
    cost = sizes.trial(spec, grid.case(grid.roomy, spec.trial_dtype))
    # In a periodic product, one vector lane overflows and another underflows, in any dtype.
    repeats = not (cost and cost.has_product)
    is_curved = bool(cost and cost.is_curved)
    return [
        Long(
            settings,
            masses,
            bool(masses) and repeats,
            _fuller(grid, settings) if masses and is_curved else None,
        )
        for settings, masses in found
    ]


def _fuller(grid: Grid, long: Settings) -> Settings:
    """With as many rows as the op needs and the oracle can afford."""
    cost = sizes.trial(grid.spec, grid.case(long, grid.spec.trial_dtype))
    for rows in (_ROWS_OF_LOGSUMEXP, _ROWS) if cost and cost.has_logsumexp else (_ROWS,):
        settings = sizes.with_rows(grid.spec, long, rows)
        grown = settings and sizes.trial(grid.spec, grid.case(settings, grid.spec.trial_dtype))
        if settings and grown and grown.work <= rows * sizes.BUDGET / 4:
            return settings
    return long


def _longest(grid: Grid, long: Settings) -> Settings:
    """As long as a language model's logits, if the oracle can afford that."""
    spec = grid.spec
    settings = sizes.resized(long, sizes.long_handles(spec, long), _VOCABULARY)
    cost = sizes.trial(spec, grid.case(long, grid.spec.trial_dtype))
    is_cheap = cost is not None and cost.work * _VOCABULARY / sizes.LONG <= 2 * sizes.BUDGET
    return settings if is_cheap and sizes.is_call(spec, settings) else long
