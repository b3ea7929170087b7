"""Which cases a tier holds. The draw depends on the spec alone; the seed changes only the data."""

import functools
import itertools
import json
import math
import random
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from opconform.cases import sizes
from opconform.cases.data import Slot, can_draw, slots
from opconform.cases.naming import case_of, resolve
from opconform.cases.pairs import Choice, cover_pairs, cover_values
from opconform.cases.regimes import REGIMES
from opconform.cases.sizes import Settings
from opconform.definition.scope import holds
from opconform.errors import InputError
from opconform.ids import Case
from opconform.spec.op import Spec
from opconform.worker.layouts import LAYOUTS

WIDTHS = (15, 33, 1, 7, 8, 9, 16, 17, 31, 32, 63, 64, 65)


@functools.cache
def draw(spec: Spec, tier: str) -> list[Case]:
    grid = _grid(spec)
    cases = [*_listed(spec), *_quick(grid), *(_full(grid) if tier == "full" else ())]
    found = [case for case in dict.fromkeys(cases) if grid.allows(case)]
    if not found:
        raise InputError(spec.document.problem(("inputs",), "no dtype has a value inside every range"))
    # Neighbours share shapes, which spares the backends that compile.
    return sorted(found, key=lambda case: (len(case.settings), str(case.settings), case.dtype))


class _Grid:
    """A spec's valid combinations of params, and a few that stand out."""

    def __init__(self, spec: Spec) -> None:
        self.spec = spec
        self._slots: dict[str, Mapping[str, Slot]] = {}
        default, *rest = itertools.product(*(range(len(axis)) for axis in spec.axes))
        for code in spec.conditions:
            if not holds(spec, spec.defaults, [code]):
                raise InputError(code.problem("is false for the defaults, the first value of each param"))
        random.Random(spec.op).shuffle(rest)
        self._choices = [default, *rest]
        sample = self._sample()
        chosen = cover_values(sample)
        # A tight cover changes many params at once, so that one which a backend lacks would hide the rest.
        self.singles = self.neighbours(spec.defaults, spec.defaults)
        self.covering = [self.settings(choice) for choice in dict.fromkeys([*chosen, *sample[:4]])]
        self.long = [s for s in self.covering if sizes.is_long(spec, s)]
        self.short = [s for s in self.covering if s not in self.long] or self.covering[:1]
        # The default op at its listed sizes.
        plain = [s for s in self.neighbours(spec.defaults, spec.size_params) if not sizes.is_long(spec, s)]
        shapes = [(sizes.lead_shape(spec, s), s) for s in plain or [spec.defaults]]
        self.roomy = max(shapes, key=lambda pair: math.prod(pair[0]))[1]
        self.deep = max(shapes, key=lambda pair: (sum(n > 1 for n in pair[0]), len(pair[0])))[1]

    def settings(self, choice: Choice) -> dict[str, Any]:
        return {name: value for axis, i in zip(self.spec.axes, choice) for name, value in axis[i].items()}

    def is_valid(self, settings: Settings) -> bool:
        return holds(self.spec, settings, self.spec.conditions)

    def choices(self) -> Iterator[Choice]:
        return (choice for choice in self._choices if self.is_valid(self.settings(choice)))

    def _sample(self) -> list[Choice]:
        """Some valid choices, with each value that any valid choice has."""
        found = list(itertools.islice(self.choices(), 100))
        seen = {value for choice in found for value in enumerate(choice)}
        for choice in self._choices if len(seen) < sum(map(len, self.spec.axes)) else ():
            if not seen.issuperset(enumerate(choice)) and self.is_valid(self.settings(choice)):
                found.append(choice)
                seen.update(enumerate(choice))
        return found

    def neighbours(self, settings: Settings, params: Any) -> list[Settings]:
        """The valid settings that differ from these on one axis, and only in `params`."""
        changed = ({**settings, **choice} for axis in self.spec.axes for choice in axis)
        near = [s for s in changed if s != settings and all(s[n] == settings[n] or n in params for n in s)]
        return [settings, *filter(self.is_valid, near)]

    def case(self, settings: Settings, dtype: str, **fields: Any) -> Case:
        return case_of(self.spec, settings, dtype, **fields)

    def slots(self, case: Case) -> Mapping[str, Slot]:
        key = json.dumps([case.settings, case.dtype, case.mixed])
        if key not in self._slots:
            self._slots[key] = slots(self.spec, case)
        return self._slots[key]

    def allows(self, case: Case) -> bool:
        present = self.slots(case)
        in_spec = case.dtype in self.spec.model.dtypes and case.mixed.keys() <= present.keys()
        return in_spec and can_draw(case, present)

    def first_fit(self, case: Case) -> Case:
        """The case, under other params if its regime fits only those."""
        others = (replace(case, settings=self.case(s, "").settings) for s in self.short)
        return next(filter(self.allows, itertools.chain([case], others)), case)

    @functools.cached_property
    def layouts(self) -> list[str]:
        several = len(self.spec.model.inputs) > 1
        return [name for name in LAYOUTS if name != "mixed" or several]

    def stretched(self, limit: int | None = None) -> list[Settings]:
        others = self.neighbours(self.deep, self.spec.reference_params)[1:]
        return list(itertools.islice(sizes.long_variants(self.spec, self.deep, others), limit))


_grid = functools.cache(_Grid)


def combinations(spec: Spec) -> list[Case]:
    """A plain case for each valid combination of params."""
    grid, dtypes = _grid(spec), spec.model.dtypes
    return [
        grid.case(grid.settings(c), "float32" if "float32" in dtypes else dtypes[0]) for c in grid.choices()
    ]


def _listed(spec: Spec) -> Iterator[Case]:
    for index, text in enumerate(spec.model.cases):
        try:
            yield resolve(spec, text)
        except InputError as error:
            raise InputError(spec.document.problem(("cases", index), str(error))) from None


def _quick(grid: _Grid) -> Iterator[Case]:
    spec, dtypes = grid.spec, grid.spec.model.dtypes
    # float32 keeps to the default op, which every binding has; float64 wanders over the params.
    steady, wandering = (d if d in dtypes else dtypes[0] for d in ("float32", "float64"))
    wander = itertools.cycle([*grid.short[1:], grid.short[0]])
    yield from (grid.case(settings, steady) for settings in [*grid.singles, *grid.covering])
    yield from (grid.case(spec.defaults, dtype) for dtype in dtypes)

    strided = [name for name in grid.layouts if name not in ("c", "odd")]
    upstream = [name for name in strided if name != "mixed"]
    tame = [name for name, regime in REGIMES.items() if regime.tame][::-1]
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

    for name in (name for name, regime in REGIMES.items() if not regime.tame):
        yield grid.first_fit(grid.case(grid.roomy, steady, regime=name))
        yield grid.first_fit(grid.case(next(wander), wandering, regime=name))
    for dtype, regimes in (("float16", ("large", "spread", "pm1e3")), ("bfloat16", ("large", "spread"))):
        yield from (grid.case(grid.roomy, dtype, regime=name) for name in regimes)

    # Each value of each param, and each input that is not data, meets zeros and extremes once.
    for index, settings in enumerate(grid.short[1:]):
        roomy = {**settings, **{name: grid.roomy[name] for name in spec.size_params}}
        if any(settings[name] != spec.defaults[name] for name in spec.reference_params):
            for dtype in (steady, "float16") if index < 2 else (steady,):
                yield grid.case(roomy if sizes.is_call(spec, roomy) else settings, dtype, regime="spread")
    yield from (grid.case(grid.roomy, steady, regime="spread", focus=n) for n in _weights(grid)[:3])

    # Channels-last kernels often sum in one pass, which an offset exposes.
    yield grid.case(grid.deep, steady, layout="channels_last", regime="offset1e3")
    yield from _sized(grid, WIDTHS[:2], [steady], grid.stretched(2))
    yield from _mixed(grid, [("float32", "float16"), ("float32", "float64"), ("float16", "float32")])


def _weights(grid: _Grid) -> list[str]:
    present = grid.slots(grid.case(grid.roomy, "float64"))
    drawn = {name: slot.shape for name, slot in present.items() if slot.is_drawn and slot.is_float}
    return [name for name, shape in drawn.items() if shape != next(iter(drawn.values()))]


def _sized(
    grid: _Grid, widths: tuple[int, ...], dtypes: list[str], stretched: list[Settings]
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


def _mixed(grid: _Grid, pairs: list[tuple[str, str]]) -> Iterator[Case]:
    for name in (name for name, declared in grid.spec.model.inputs.items() if declared.mixed):
        yield from (grid.case(grid.spec.defaults, dtype, mixed={name: other}) for dtype, other in pairs)


def _full(grid: _Grid) -> Iterator[Case]:
    spec, dtypes = grid.spec, list[str](grid.spec.model.dtypes)
    choices = list(grid.choices())
    steady = "float32" if "float32" in dtypes else dtypes[0]
    yield from combinations(spec)

    tails = [dtypes, [name for name in grid.layouts if name != "mixed"], grid.layouts, list(REGIMES)]

    def case(row: Choice) -> Case:
        dtype, gy_layout, layout, regime = (values[i] for values, i in zip(tails, row[-len(tails) :]))
        return grid.case(grid.settings(row), dtype, layout=layout, gy_layout=gy_layout, regime=regime)

    rows = cover_pairs(
        choices, list(map(len, tails)), lambda row: grid.allows(case(row)), random.Random(spec.op)
    )
    yield from map(case, rows)
    # Kernels take their own path for channels-last data, and a pair does not fix the rank that it needs.
    yield from (grid.case(grid.deep, steady, layout="channels_last", regime=name) for name in REGIMES)
    data_only = [name for name, regime in REGIMES.items() if regime.data_only and not regime.non_finite]
    yield from (grid.case(grid.roomy, steady, regime=r, focus=n) for n in _weights(grid) for r in data_only)
    yield from _sized(grid, WIDTHS, dtypes, grid.stretched())
    yield from _mixed(grid, list(itertools.permutations(("float64", "float32", "float16"), 2)))
    yield from _grids(grid)


def _grids(grid: _Grid) -> Iterator[Case]:
    for index, listed in enumerate(grid.spec.model.grids):
        if unknown := [name for name in listed.layouts if name not in LAYOUTS]:
            cause = f"'{unknown[0]}' is not one of {', '.join(LAYOUTS)}"
            raise InputError(grid.spec.document.problem(("grids", index, "layouts"), cause))
        mixtures = [dict(zip(listed.mixed, others)) for others in itertools.product(*listed.mixed.values())]
        for row, values in itertools.product(listed.rows or [{}], itertools.product(*listed.params.values())):
            if grid.is_valid(settings := row | dict(zip(listed.params, values))):
                for dtype, layout, mixed in itertools.product(listed.dtypes, listed.layouts, mixtures):
                    yield grid.case(settings, dtype, layout=layout, gy_layout=layout, mixed=mixed)
