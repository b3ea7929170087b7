"""Small sizes for an example's dimensions, found by asking which sizes are accepted."""

import itertools
import math
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field

from opconform.api.dimensions import Dimensions, Sizes

# Mostly powers of two, so that the regimes reach a kernel's fast path. Uneven sizes have cases of their own.
_SMALL = (64, 32, 16, 8, 6, 4, 3, 2)
_LONGEST_ROW, _LONGEST_OTHER = 64, 8
# Enough for each value of a regime to occur several times.
_ELEMENTS = 1024

Accepts = Callable[[Sizes], bool]


@dataclass(frozen=True)
class Sizing:
    # The dimensions that may change, at their default sizes.
    params: Sizes
    # The others, each as a number or a multiple of a param.
    lets: Mapping[str, str] = field(default_factory=dict)


def small_sizes(dimensions: Dimensions, accepts: Accepts) -> Sizes:
    """Near the goal wherever `accepts` allows; elsewhere the example's."""
    goal, sizes = _goal(dimensions), dict(dimensions.example)
    if accepts(goal):
        return goal
    stuck = []
    for name in sorted((name for name in sizes if goal[name] != sizes[name]), key=lambda name: -sizes[name]):
        if accepts(sizes | {name: goal[name]}):
            sizes[name] = goal[name]
        else:
            stuck.append(name)
    for names in _groups(stuck):
        if found := next(filter(accepts, _divided(sizes, names, goal)), None):
            sizes, stuck[:] = found, [name for name in stuck if name not in names]
    return sizes


def sizing_of(dimensions: Dimensions, sizes: Sizes, accepts: Accepts) -> Sizing:
    """A dimension that cannot change alone is no param, or broadcasting would let it take the size 1."""

    def can_change(names: tuple[str, ...]) -> bool:
        doubled, halved = ({name: int(factor * sizes[name]) for name in names} for factor in (2, 1 / 2))
        return accepts({**sizes, **doubled}) or (min(halved.values()) > 1 and accepts({**sizes, **halved}))

    bound, lets = list(dimensions.example), dict[str, str]()
    for names in _groups(bound):
        unit = min(names, key=lambda name: sizes[name])
        if all(sizes[name] % sizes[unit] == 0 for name in names) and can_change(names):
            lets |= {name: f"{sizes[name] // sizes[unit]} * {unit}" for name in names if name != unit}
            bound[:] = [name for name in bound if name not in names]
    lets |= {name: str(sizes[name]) for name in bound}
    return Sizing({name: size for name, size in sizes.items() if name not in lets}, lets)


def _groups(left: list[str]) -> Iterator[tuple[str, ...]]:
    """Each alone, then in pairs, as a gate's input is twice its output, then all. `left` may shrink."""
    for count in (1, 2):
        yield from (names for names in itertools.combinations(left, count) if set(names) <= set(left))
    if len(left) > 2:
        yield tuple(left)


def _goal(dimensions: Dimensions) -> dict[str, int]:
    """No size grows, but a batch of one. Sizes that differ go on differing while they can."""
    sizes = dict(dimensions.example)

    def fullness(name: str) -> float:
        return sizes[name] / (_LONGEST_ROW if name == dimensions.row else _LONGEST_OTHER)

    # Of equals the first, which is more likely a batch.
    while name := max((name for name in sizes if sizes[name] > _SMALL[-1]), key=fullness, default=None):
        if fullness(name) <= 1 and dimensions.largest(sizes) <= _ELEMENTS:
            break
        smaller = [size for size in _SMALL if size < sizes[name]]
        sizes[name] = next((size for size in smaller[:2] if size not in sizes.values()), smaller[0])
    return {name: max(size, _SMALL[-1]) for name, size in sizes.items()}


def _divided(sizes: Sizes, names: tuple[str, ...], goal: Sizes) -> Iterator[dict[str, int]]:
    """By the largest power of two that takes none below its goal, and then by two smaller ones."""
    common = math.gcd(*(sizes[name] for name in names))
    divisors = [2**n for n in range(1, common.bit_length()) if common % 2**n == 0]
    fitting = [d for d in divisors if all(sizes[name] // d >= goal[name] for name in names)]
    for divisor in fitting[::-2][:3]:
        yield {**sizes, **{name: sizes[name] // divisor for name in names}}
