"""Which of the example's axes may change their size."""

import inspect
import math
import types
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from opconform.api import kept
from opconform.api.example import Example, Tensor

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
    # The last axis of the first float tensor.
    row: str | int | None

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
    return Dimensions(
        {name: size for size, name in params.items()}, shapes, next(reversed(shapes[lead.name]), None)
    )


def _fixed(example: Example, ranges: Mapping[str, tuple[float, float]]) -> set[int]:
    """Sizes that something knows beside the shapes, so that another could be accepted and yet be wrong."""
    found = {*example.integers, *(n for n in _written(example.reference) if n >= _LEAST_WRITTEN)}
    sizes = {size for tensor in example.tensors.values() for size in tensor.shape}
    for name, tensor in example.tensors.items():
        if tensor.held:
            found.update(tensor.shape)
        elif name in ranges and not tensor.is_float:
            found.update(size for size in sizes if size == ranges[name][1] + 1)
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
