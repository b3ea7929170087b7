"""What tier `full` adds to `quick`: every combination of params, and every pair of the other choices."""

import itertools
import operator
import random
from collections.abc import Iterator

from opconform.cases.further import further_cases
from opconform.cases.grid import Grid
from opconform.cases.large import equalised, large_cases
from opconform.cases.pairs import Choice, cover_pairs
from opconform.cases.quick import WIDTHS, mixed_cases, sized_cases, weight_names
from opconform.cases.regimes import GENERAL, REGIMES
from opconform.errors import InputError, suggest
from opconform.ids import Case
from opconform.worker.layouts import LAYOUTS


def full_cases(grid: Grid) -> Iterator[Case]:
    steady, dtypes = grid.steady, grid.spec.main_dtypes
    choices = list(grid.choices())
    yield from (grid.case(grid.settings(choice), steady) for choice in choices)
    yield from _pairwise(grid, choices)
    # Kernels take their own path for channels-last data, and a pair does not fix the rank that it needs.
    yield from (grid.case(grid.deep, steady, layout="channels_last", regime=name) for name in GENERAL)
    data_only = [name for name, regime in GENERAL.items() if regime.data_only and not regime.non_finite]
    yield from (
        grid.case(grid.roomy, steady, regime=r, focus=n) for n in weight_names(grid) for r in data_only
    )
    yield from sized_cases(grid, WIDTHS, dtypes, grid.stretched())
    yield from mixed_cases(grid, list(itertools.permutations(("float64", "float32", "float16"), 2)))
    yield from (grid.case(equal, steady) for s in grid.short if (equal := equalised(grid, s)))
    yield from large_cases(grid)
    yield from further_cases(grid, everywhere=True)
    yield from _grids(grid)


def _pairwise(grid: Grid, choices: list[Choice]) -> Iterator[Case]:
    spec = grid.spec
    upstream = [name for name in grid.layouts if name != "mixed"]
    tails = [spec.main_dtypes, upstream, grid.layouts, list(GENERAL)]
    shaping = [index for index, axis in enumerate(spec.axes) if axis[0].keys() & grid.input_params]
    # Whether a row can be drawn depends on its inputs, its dtype and its regime alone.
    deciding = operator.itemgetter(*shaping, -len(tails), -1)
    decided: dict[Choice, bool] = {}

    def case(row: Choice) -> Case:
        dtype, gy_layout, layout, regime = (values[i] for values, i in zip(tails, row[-len(tails) :]))
        return grid.case(grid.settings(row), dtype, layout=layout, gy_layout=gy_layout, regime=regime)

    def allowed(row: Choice) -> bool:
        if (key := deciding(row)) not in decided:
            decided[key] = grid.allows(case(row))
        return decided[key]

    return map(case, cover_pairs(choices, list(map(len, tails)), allowed, random.Random(spec.op)))


def _grids(grid: Grid) -> Iterator[Case]:
    for index, listed in enumerate(grid.spec.model.grids):
        if unknown := [name for name in listed.layouts if name not in LAYOUTS]:
            cause = f"'{unknown[0]}' is not one of {', '.join(LAYOUTS)}"
            raise InputError(grid.spec.document.problem(("grids", index, "layouts"), cause))
        if listed.regime not in REGIMES:
            cause = f"'{listed.regime}' is not a regime{suggest(listed.regime, REGIMES)}"
            raise InputError(grid.spec.document.problem(("grids", index, "regime"), cause))
        mixtures = [dict(zip(listed.mixed, others)) for others in itertools.product(*listed.mixed.values())]
        for row, values in itertools.product(listed.rows or [{}], itertools.product(*listed.params.values())):
            if grid.is_valid(settings := row | dict(zip(listed.params, values))):
                for dtype, layout, mixed in itertools.product(listed.dtypes, listed.layouts, mixtures):
                    yield grid.case(
                        settings, dtype, layout=layout, gy_layout=layout, mixed=mixed, regime=listed.regime
                    )
