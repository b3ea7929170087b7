"""Sizes at which kernels break: past a 16-bit index, a grid's limit or float32's integers, and all equal."""

import math
from collections.abc import Iterator

from opconform.cases import sizes
from opconform.cases.grid import Grid
from opconform.cases.sizes import Settings
from opconform.definition.scope import holds
from opconform.dtypes import is_narrow
from opconform.ids import Case
from opconform.spec.op import Spec

# The ends of int16, and of uint16, float16 and a CUDA grid's later axes.
_SHORT, _LONG = 1 << 15, 1 << 16
# The last length up to which float32 can count.
_VAST = 1 << 24
# For each element of that length, what the largest input and the forward tape may hold.
_VAST_INPUT, _VAST_WORK = 2.5, 24
# What divides the length at which a dimension was tried, if a prime would not do.
_MULTIPLE = 96
# An image's side, whose square is past 2¹⁶, and the side at which its cost is measured.
_SIDE, _TRIED = 257, 17
# Elements on the forward tape of an image.
_IMAGE_WORK = 1 << 25
# 3 is also the length of a cross product, and 2 is many a stride.
_EQUAL = 3, 4, 6, 8


def large_cases(grid: Grid) -> Iterator[Case]:
    spec, steady = grid.spec, grid.steady
    narrow = [name for name in spec.model.dtypes if is_narrow(name)]
    for long in grid.stretched():
        short, longer = (_past(spec, long, length) for length in (_SHORT, _LONG))
        if not sizes.is_call(spec, longer):
            continue
        if holds(spec, short, spec.conditions):
            yield _telling(grid, short, steady)
        yield from (_telling(grid, longer, dtype) for dtype in [steady, *narrow[:1]])
        yield from _vast(grid, long)
    if image := _image(grid):
        yield from (grid.case(image, dtype, regime="smooth") for dtype in [steady, *narrow])


def _telling(grid: Grid, settings: Settings, dtype: str) -> Case:
    """The one element past the limit must count in a sum."""
    case = grid.case(settings, dtype, regime="mass_last")
    return case if grid.allows(case) else grid.case(settings, dtype, regime="smooth")


def _past(spec: Spec, long: Settings, limit: int) -> Settings:
    handles, current = sizes.long_handles(spec, long), sizes.sizes_of(spec, long)
    step = 1 if all(current[handle] == sizes.LONG for handle in handles) else _MULTIPLE
    return sizes.resized(long, handles, (limit // step + 1) * step)


def _vast(grid: Grid, long: Settings) -> Iterator[Case]:
    """Decided at the shorter length, since one evaluation at this one takes seconds."""
    spec = grid.spec
    thin = sizes.shrunk(spec, long, sizes.long_handles(spec, long), 1)
    # A softmax over one class proves nothing.
    settings = thin if sizes.follows_values(spec, thin) else long
    cost, vast = sizes.cost(spec, settings), _past(spec, settings, _VAST)
    largest = max(map(math.prod, sizes.shapes(spec, settings).values()))
    is_affordable = cost and cost.work <= _VAST_WORK * sizes.LONG and largest <= _VAST_INPUT * sizes.LONG
    # One vector lane of a repeating product overflows and another underflows, in any dtype.
    if cost and is_affordable and not cost.has_product and holds(spec, vast, spec.conditions):
        yield grid.case(vast, grid.steady, regime="vast")


def _image(grid: Grid) -> Settings | None:
    """The last two axes of a first input that has more, with its other axes small."""
    spec, deep = grid.spec, grid.deep
    wide = sizes.with_axis(spec, deep, -1, _TRIED) if len(sizes.lead_shape(spec, deep)) > 2 else None
    if not wide or not (square := sizes.with_axis(spec, wide, -2, _TRIED)):
        return None
    found = sizes.sizes_of(spec, square)
    sides = tuple(handle for handle, size in found.items() if size == _TRIED)
    thin = sizes.shrunk(spec, square, sides, 2)
    for handle, size in found.items():
        # A window or an output keeps its size.
        restored = sizes.resized(thin, [handle], size)
        if sizes.is_call(spec, restored) and sizes.lead_shape(spec, restored) == sizes.lead_shape(spec, thin):
            thin = restored
    small, larger = (sizes.cost(spec, sizes.resized(thin, sides, n)) for n in (_TRIED, 2 * _TRIED))
    # More steps mean a Python loop over the pixels.
    if not small or not larger or larger.steps > small.steps:
        return None
    growth = (larger.work / max(small.work, 1)) ** math.log2(_SIDE / _TRIED)
    image = sizes.resized(thin, sides, _SIDE)
    return image if small.work * growth <= _IMAGE_WORK and sizes.is_call(spec, image) else None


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
    evened = sizes.evened(spec, settings, _EQUAL[1])
    return evened if list(sizes.sizes_of(spec, evened).values()).count(_EQUAL[1]) > 1 else None
