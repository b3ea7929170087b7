"""What some failing rows have in common that the passing rows beside them lack."""

import functools
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from enum import Enum

from opconform import ids
from opconform.checks import Variant
from opconform.errors import InputError
from opconform.ids import Case
from opconform.report.text import listed
from opconform.results import Row


class Aspect(Enum):
    LAYOUT = "layout"
    VARIANT = "variant"
    PARAM = "param"
    REGIME = "regime"
    DTYPE = "dtype"


# Rows that need one of more values than this have nothing telling in common.
_MOST_VALUES = {Aspect.PARAM: 3, Aspect.DTYPE: 2}
# More layouts than this are no longer worth reading one by one.
_MOST_LAYOUTS = 4


@dataclass(frozen=True)
class Trait:
    """Every failing row has one of `values`."""

    aspect: Aspect
    values: tuple[str, ...]
    # Of a param.
    name: str = ""

    def __str__(self) -> str:
        choices = listed(self.values, "or")
        match self.aspect:
            case Aspect.LAYOUT:
                return "strided" + f" ({choices})" * (len(self.values) <= _MOST_LAYOUTS)
            case Aspect.PARAM:
                return f"{self.name}={choices}"
            case Aspect.REGIME | Aspect.VARIANT:
                return f"{self.aspect.value} {choices}"
        return choices


# A row's value of an aspect, or None where it has the ordinary one.
_Reader = Callable[[Row], str | None]


@functools.lru_cache(maxsize=4096)
def _parsed(case: str) -> Case:
    try:
        return ids.parse(case)
    except InputError:
        # Another tool may have written the row.
        return Case("", "")


def is_strided(row: Row) -> bool:
    return _strides(row) is not None


def is_second_call(row: Row) -> bool:
    return str(Variant(second_call=True)) in Variant.parts_in(row.variant)


def has_special_values(row: Row) -> bool:
    return _regime(row) is not None


def _strides(row: Row) -> str | None:
    case = _parsed(row.case)
    if row.layout_reached is False:
        return None
    layouts = {"in": case.layout, "gy": case.gy_layout if row.check.quantity.reads_gy else "c"}
    return "/".join(f"{name}:{layout}" for name, layout in layouts.items() if layout != "c") or None


def _regime(row: Row) -> str | None:
    regime = _parsed(row.case).regime
    return None if regime == "normal" else regime


def _param(name: str, row: Row) -> str | None:
    settings = _parsed(row.case).settings
    return ids.spell(settings[name]) if name in settings else None


def _part(part: str, row: Row) -> str | None:
    return part if part in Variant.parts_in(row.variant) else None


def _readers(first: Row) -> Iterator[tuple[Aspect, str, _Reader]]:
    """The most telling first: a tier runs few dtypes on a strided or a large case, for example."""
    yield Aspect.LAYOUT, "", _strides
    for part in Variant.parts_in(first.variant):
        yield Aspect.VARIANT, "", functools.partial(_part, part)
    for name in _parsed(first.case).settings:
        yield Aspect.PARAM, name, functools.partial(_param, name)
    yield Aspect.REGIME, "", _regime
    yield Aspect.DTYPE, "", lambda row: row.dtype or None


def in_common(failing: Sequence[Row], passing: Sequence[Row]) -> tuple[Trait, ...]:
    """A trait counts only if a row passes without it, though it is alike in the aspects before."""
    traits = []
    for aspect, name, read in _readers(failing[0]):
        values = set(map(read, failing))
        alike = [row for row in passing if read(row) in values]
        is_few = len(values) <= _MOST_VALUES.get(aspect, len(values))
        if None not in values and is_few and len(alike) < len(passing):
            traits.append(Trait(aspect, tuple(sorted(map(str, values))), name))
        passing = alike
    return tuple(traits)
