"""Sizes at which kernels break: past a 16-bit index, a grid's limit or float32's integers, and all equal."""

import math
from collections.abc import Iterator

from opconform.cases import sizes
from opconform.cases.grid import Grid
from opconform.cases.sizes import Settings
from opconform.definition.scope import holds
from opconform.dtypes import DTYPES
from opconform.errors import InputError
from opconform.ids import Case
from opconform.spec.op import Spec

# The ends of int16, and of uint16, float16 and a CUDA grid's later axes.
_SHORT, _LONG = 1 << 15, 1 << 16
# The last length up to which float32 can count.
_VAST = 1 << 24
# For each element of that length, what the largest input and the forward tape may hold.
_VAST_INPUT, _VAST_WORK = 2, 12
# What divides the length at which a dimension was tried, if a prime would not do.
_MULTIPLE = 96
# Its square is past 2¹⁶.
_SIDE = 257
# Elements on the forward tape of an image.
_IMAGE_WORK = 1 << 23
# 3 is also the length of a cross product, and 2 is many a stride.
_EQUAL = 3, 4, 6, 8


def large_cases(grid: Grid) -> Iterator[Case]:
    spec, steady = grid.spec, grid.steady
    narrow = [name for name in spec.model.dtypes if DTYPES[name].is_narrow]
    for long in grid.stretched():
        short, longer = (_past(spec, long, length) for length in (_SHORT, _LONG))
        if not sizes.is_call(spec, longer):
            continue
        if holds(spec, short, spec.conditions):
            yield _telling(grid, short, steady)
        yield from (_telling(grid, longer, dtype) for dtype in [steady, *narrow[:1]])
        if vast := _vast(spec, long):
            yield grid.case(vast, steady, regime="vast")
    for image in _images(grid):
        yield from (grid.case(image, dtype, regime="vast") for dtype in [steady, *narrow])


def _telling(grid: Grid, settings: Settings, dtype: str) -> Case:
    """The one element past the limit must count in a sum."""
    case = grid.case(settings, dtype, regime="mass_last")
    return case if grid.allows(case) else grid.case(settings, dtype, regime="vast")


def _past(spec: Spec, long: Settings, limit: int) -> Settings:
    handles, current = sizes.long_handles(spec, long), sizes.sizes_of(spec, long)
    step = 1 if all(current[handle] == sizes.LONG for handle in handles) else _MULTIPLE
    return sizes.resized(long, handles, (limit // step + 1) * step)


def _vast(spec: Spec, long: Settings) -> Settings | None:
    """Decided at the shorter length, since one evaluation at this one takes seconds."""
    thin = sizes.shrunk(spec, long, sizes.long_handles(spec, long), 1)
    cost, vast = sizes.cost(spec, thin), _past(spec, thin, _VAST)
    if not cost or cost.work > _VAST_WORK * sizes.LONG:
        return None
    try:
        largest = max(map(math.prod, sizes.shapes(spec, vast).values()))
    except InputError:
        return None
    return vast if largest < (_VAST_INPUT + 1) * _VAST and holds(spec, vast, spec.conditions) else None


def _images(grid: Grid) -> Iterator[Settings]:
    """The last two axes of a first input that has more."""
    spec, image = grid.spec, grid.deep
    if len(sizes.lead_shape(spec, image)) < 3:
        return
    # A Python loop over the pixels shows at a small size.
    steps = []
    for side in (8, 16, _SIDE):
        wide = sizes.with_axis(spec, image, -1, side)
        if not wide or not (found := sizes.with_axis(spec, wide, -2, side)):
            return
        if side != _SIDE:
            sides = tuple(handle for handle, size in sizes.sizes_of(spec, found).items() if size == side)
            image = sizes.shrunk(spec, found, sides, 2)
            steps.append(sizes.cost(spec, image))
        if len(steps) == 2 and not _is_affordable(*steps):
            return
    yield found


def _is_affordable(small: sizes.Trial | None, twice: sizes.Trial | None) -> bool:
    if not small or not twice or twice.steps > small.steps:
        return False
    return bool(twice.work * (twice.work / max(small.work, 1)) ** math.log2(_SIDE / 16) <= _IMAGE_WORK)


def equalised(grid: Grid, settings: Settings) -> Settings | None:
    """With as many sizes equal as can be, so that a kernel that tells axes apart by length mistakes them.

    A size of 1 stays, since it stands for broadcasting.
    """
    spec = grid.spec
    handles = [handle for handle, size in sizes.sizes_of(spec, settings).items() if size > 1]
    if len(handles) < 2:
        return None
    alike = (sizes.resized(settings, handles, size) for size in _EQUAL)
    if found := next((each for each in alike if sizes.is_call(spec, each)), None):
        return found
    found = sizes.evened(spec, settings, _EQUAL[1])
    return found if list(sizes.sizes_of(spec, found).values()).count(_EQUAL[1]) > 1 else None
