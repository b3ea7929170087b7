"""Which of the example's axes may change their size, and small sizes for them."""

import inspect
import itertools
import math
import types
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from opconform.api import kept
from opconform.api.example import Example, Tensor

# Powers of two where there is room, so that the regimes reach a kernel's fast path. Odd sizes come later.
_SMALL = (64, 32, 16, 8, 6, 4, 3, 2)
# A row counts this many times less than another axis, and so stays the longest.
_ROW = 8
# Enough for each value of a regime to occur several times.
_ELEMENTS = 512
# A smaller integer in a reference's code is an axis or an exponent, and no size.
_LEAST_WRITTEN = 8

# By param.
Sizes = Mapping[str, int]


@dataclass(frozen=True)
class Dimensions:
    """Axes of one size are one dimension. Each that may change is a param of the example's spec."""

    example: dict[str, int]
    # Of each tensor: a param or a fixed size for each axis.
    shapes: dict[str, tuple[str | int, ...]]

    def shape(self, name: str, sizes: Sizes) -> tuple[int, ...]:
        return tuple(sizes[axis] if isinstance(axis, str) else axis for axis in self.shapes[name])

    def largest(self, sizes: Sizes) -> int:
        return max(math.prod(self.shape(name, sizes)) for name in self.shapes)


def dimensions_of(example: Example, ranges: Mapping[str, tuple[float, float]]) -> Dimensions:
    tensors = list(example.tensors.values())
    fixed = _fixed(example, ranges)
    lead = (example.floats or tensors)[0]

    def is_free(tensor: Tensor, axis: int) -> bool:
        if tensor.shape[axis] != 1:
            return tensor.shape[axis] not in fixed
        # A 1 is there to broadcast, except in a batch of one.
        return axis == 0 and all(t.shape[:1] == (1,) and len(t.shape) > 1 and t.path for t in (tensor, lead))

    params: dict[int, str] = {}
    shapes = {
        tensor.name: tuple(
            params.setdefault(size, f"{tensor.name}_dim{axis}") if is_free(tensor, axis) else size
            for axis, size in enumerate(tensor.shape)
        )
        for tensor in tensors
    }
    return Dimensions({name: size for size, name in params.items()}, shapes)


def _fixed(example: Example, ranges: Mapping[str, tuple[float, float]]) -> set[int]:
    """Sizes that something knows beside the shapes, so that another could be accepted and yet be wrong."""
    found = {0, *example.integers, *(n for n in _written(example.reference) if n >= _LEAST_WRITTEN)}
    sizes = {size for tensor in example.tensors.values() for size in tensor.shape}
    for name, tensor in example.tensors.items():
        if tensor.held:
            found.update(tensor.shape)
        elif name in ranges and not tensor.is_float:
            found.add(int(ranges[name][1]) + 1)
        elif parts := kept.partitioned(tensor.values, sizes):
            found.update(parts, tensor.shape)
    return found


def _written(function: Any) -> Iterator[int]:
    """The integers in a function's code, defaults, closure and globals, as in `x.sum() / HIDDEN`."""
    if isinstance(function, types.FunctionType):
        seen = inspect.getclosurevars(function)
        defaults = [*(function.__defaults__ or ()), *(function.__kwdefaults__ or {}).values()]
        values = [*function.__code__.co_consts, *defaults, *seen.nonlocals.values(), *seen.globals.values()]
        yield from (value for value in values if type(value) is int)


def small_sizes(dimensions: Dimensions, lead: str, accepts: Callable[[Sizes], bool]) -> dict[str, int]:
    """Near the goal wherever `accepts` allows; elsewhere the example's."""
    goal, sizes = _goal(dimensions, lead), dict(dimensions.example)
    if accepts(goal):
        return goal
    largest_first = sorted((name for name in sizes if goal[name] != sizes[name]), key=lambda n: -sizes[n])
    stuck = []
    for name in largest_first:
        if accepts(sizes | {name: goal[name]}):
            sizes[name] = goal[name]
        else:
            stuck.append(name)
    # Sizes that are multiples of something, or of each other, as a gate's input is twice its output.
    for count in dict.fromkeys([1, 2, len(stuck)]):
        for names in itertools.combinations(list(stuck), count):
            if set(names) <= set(stuck) and (
                found := next(filter(accepts, _divided(sizes, names, goal)), None)
            ):
                sizes, stuck = found, [name for name in stuck if name not in names]
    return sizes


def _goal(dimensions: Dimensions, lead: str) -> dict[str, int]:
    """No size grows, but a batch of one. Sizes that differ go on differing while they can."""
    sizes, row = dict(dimensions.example), dimensions.shapes[lead][-1:]
    while sizes:
        name = max(
            sizes, key=lambda name: sizes[name] / (_ROW if name in row and sizes[name] <= _SMALL[0] else 1)
        )
        smaller = [size for size in _SMALL if size < sizes[name]]
        if not smaller or (dimensions.largest(sizes) <= _ELEMENTS and max(sizes.values()) <= _SMALL[0]):
            break
        sizes[name] = next((size for size in smaller if size not in sizes.values()), smaller[0])
    return {name: 2 if size == 1 else size for name, size in sizes.items()}


def _divided(sizes: Sizes, names: tuple[str, ...], goal: Sizes) -> Iterator[dict[str, int]]:
    """By the largest power of two that keeps them at their goals, and then by two that are less bold."""
    common = math.gcd(*(sizes[name] for name in names))
    divisors = [2**n for n in range(1, common.bit_length()) if common % 2**n == 0]
    fitting = [d for d in divisors if max(sizes[name] // d / goal[name] for name in names) >= 1]
    for divisor in fitting[::-2][:3]:
        yield {**sizes, **{name: sizes[name] // divisor for name in names}}
