"""Tier `quick`: every value of every param, dtype, layout and regime at least once."""

import itertools
from collections.abc import Iterator
from dataclasses import replace

from opconform.cases import sizes
from opconform.cases.edges import edge_cases
from opconform.cases.further import further_cases
from opconform.cases.grid import Grid
from opconform.cases.large import equalised
from opconform.cases.narrow import narrow_cases
from opconform.cases.regimes import GENERAL
from opconform.cases.sizes import Settings
from opconform.ids import Case

# Lengths around the widths of vector registers. This tier takes the first two.
WIDTHS = (15, 33, 1, 7, 8, 9, 16, 17, 31, 32, 63, 64, 65)


def quick_cases(grid: Grid) -> Iterator[Case]:
    spec, dtypes = grid.spec, grid.spec.main_dtypes
    steady, wandering = grid.steady, grid.wandering
    wander = itertools.cycle([*grid.short[1:], grid.short[0]])
    yield from (grid.case(settings, steady) for settings in [*grid.singles, *grid.covering])
    yield from (grid.case(spec.defaults, dtype) for dtype in dtypes)

    strided = [name for name in grid.layouts if name not in ("c", "odd")]
    upstream = [name for name in strided if name != "mixed"]
    tame = [name for name, regime in GENERAL.items() if regime.tame][::-1]
    for turn, dtype in enumerate((steady, wandering), 1):
        for index in range(max(len(strided), len(grid.short) * (turn - 1))):
            case = grid.case(
                grid.deep if turn == 1 else next(wander),
                dtype,
                layout=strided[(index + turn) % len(strided)],
                gy_layout=upstream[(index + 2 * turn + 1) % len(upstream)],
                regime=tame[index % len(tame)],
            )
            yield case if grid.allows(case) else replace(case, regime="normal")
            if not grid.allows(case):
                yield grid.first_fit(replace(case, layout="c", gy_layout="c"))

    for name in (name for name, regime in GENERAL.items() if not regime.tame):
        yield grid.first_fit(grid.case(grid.roomy, steady, regime=name))
        yield grid.first_fit(grid.case(next(wander), wandering, regime=name))

    # Each value of each param, and each input that is not data, meets zeros and extremes once.
    for index, settings in enumerate(grid.short[1:]):
        roomy = {**settings, **{name: grid.roomy[name] for name in spec.size_params}}
        if any(settings[name] != spec.defaults[name] for name in spec.reference_params):
            for dtype in (steady, "float16") if index < 2 else (steady,):
                yield grid.case(roomy if sizes.is_call(spec, roomy) else settings, dtype, regime="spread")
    yield from (grid.case(grid.roomy, steady, regime="spread", focus=n) for n in weight_names(grid)[:3])

    # Channels-last kernels often sum in one pass, which an offset exposes.
    yield grid.case(grid.deep, steady, layout="channels_last", regime="offset1e3")
    yield from sized_cases(grid, WIDTHS[:2], [steady], grid.stretched(2))
    if equal := equalised(grid, grid.deep):
        yield grid.case(equal, steady)
    yield from narrow_cases(grid)
    yield from mixed_cases(grid, [("float32", "float16"), ("float32", "float64"), ("float16", "float32")])
    yield from further_cases(grid)
    yield from edge_cases(grid)


def weight_names(grid: Grid) -> list[str]:
    """The float inputs whose shape is not that of the data."""
    present = grid.slots(grid.case(grid.roomy, grid.spec.trial_dtype))
    drawn = {name: slot.shape for name, slot in present.items() if slot.is_drawn and slot.is_float}
    return [name for name, shape in drawn.items() if shape != next(iter(drawn.values()))]


def sized_cases(
    grid: Grid, widths: tuple[int, ...], dtypes: list[str], stretched: list[Settings]
) -> Iterator[Case]:
    single = sizes.with_axis(grid.spec, grid.deep, 0, 1) or grid.deep
    for dtype in dtypes:
        yield grid.case(single, dtype, layout="odd", gy_layout="odd")
        yield grid.case(single, dtype, gy_layout="channels_last")
        yield grid.case(single, dtype, layout="channels_last")
        for width in widths:
            if settings := sizes.with_axis(grid.spec, grid.deep, -1, width):
                yield grid.case(settings, dtype)
    for settings, dtype in itertools.product([*grid.long, *stretched], [*dtypes, "float16"]):
        case = grid.case(settings, dtype, regime="positive")
        yield case if grid.allows(case) else replace(case, regime="normal")


def mixed_cases(grid: Grid, pairs: list[tuple[str, str]]) -> Iterator[Case]:
    for name in (name for name, declared in grid.spec.model.inputs.items() if declared.mixed is True):
        yield from (grid.case(grid.spec.defaults, dtype, mixed={name: other}) for dtype, other in pairs)
