"""Making a failing point simpler while it still fails.

Hypothesis would shrink the recipe, and each step would draw other values and lose the one that matters.
Here the arrays are cropped with the sizes, so the values stay.
"""

import contextlib
import itertools
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from opconform.cases.sizes import resized, sizes_of
from opconform.errors import InputError
from opconform.tools.hunt.points import Point, ties

# An input with more elements is not simplified one element at a time.
_SPELT = 64


@dataclass
class Shrinker:
    """`best` is right whenever `fails` raises, as it does when the time is up."""

    best: Point
    fails: Callable[[Point], bool]
    dtypes: list[str]
    seed: int
    _tried: set[str] = field(default_factory=set)

    def run(self) -> None:
        self._first([self.best.spelt_out(self.seed)])
        for _ in range(3):
            before = self.best
            self._fields()
            self._sizes(_coarse)
            self._params()
            self._sizes(_fine)
            for name in list(self.best.arrays):
                self._values(name)
            if self.best is before:
                break
        for name, values in self.best.arrays.items():
            if values.size > _SPELT and np.ptp(1.0 * values):
                self._first(
                    [replace(self.best, arrays={n: x for n, x in self.best.arrays.items() if n != name})]
                )

    def _first(self, candidates: Iterable[Point]) -> bool:
        for point in candidates:
            with contextlib.suppress(InputError):
                if point.is_valid() and point.case.id not in self._tried:
                    self._tried.add(point.case.id)
                    if self.fails(point):
                        self.best = point
                        return True
        return False

    def _fields(self) -> None:
        plainest: dict[str, list[str]] = {
            "regime": ["normal"],
            "gy_layout": ["c", "fortran", "stepped"],
            "layout": ["c", "fortran", "stepped"],
            "dtype": [dtype for dtype in ("float32", "float64") if dtype in self.dtypes],
        }
        for key, values in plainest.items():
            current = getattr(self.best.base, key)
            plainer = values[: values.index(current)] if current in values else values
            self._first(self.best.changed(**{key: value}) for value in plainer)

    def _params(self) -> None:
        spec = self.best.spec
        for axis in spec.axes:
            params = self.best.base.settings
            choices = ({n: v for n, v in choice.items() if n not in spec.size_params} for choice in axis)
            earlier = itertools.takewhile(lambda c: any(params[n] != v for n, v in c.items()), choices)  # noqa: B023
            self._first(p for choice in earlier for p in self._fitted({**params, **choice}))

    def _sizes(self, smaller: Callable[[int], Iterable[int]]) -> None:
        spec = self.best.spec
        for handle in sizes_of(spec, self.best.base.settings):
            while self._first(
                point
                for params in [self.best.base.settings]
                for sizes in [sizes_of(spec, params)]
                for size in smaller(sizes[handle])
                for group in ties(sizes, handle)
                for point in self._fitted(resized(params, group, size))
            ):
                pass
        while self._first(point for params in self._lower_ranks() for point in self._fitted(params)):
            pass

    def _lower_ranks(self) -> Iterator[dict[str, Any]]:
        """No lower than a rank that the spec lists."""
        spec, params = self.best.spec, self.best.base.settings
        for name in (name for name in spec.size_params if isinstance(params[name], list)):
            value = params[name]
            if any(isinstance(other, list) and len(other) < len(value) for other in spec.values(name)):
                shorter = (
                    value[:i] + value[i + 1 :] for i, n in enumerate(value) if n == 1 and len(value) > 1
                )
                yield from ({**params, name: entry} for entry in shorter)

    def _fitted(self, params: Mapping[str, Any]) -> Iterator[Point]:
        """Under other params, with the start of each array kept, and then its end."""
        point = replace(self.best.changed(settings=params), arrays={})
        if point.is_valid():
            shapes = {name: slot.shape for name, slot in point.free.items() if name in self.best.arrays}
            for end in (False, True):
                yield point.with_arrays(
                    **{n: _crop(self.best.arrays[n], shape, end) for n, shape in shapes.items()}
                )

    def _values(self, name: str) -> None:
        def attempt(*candidates: Any) -> bool:
            shape = self.best.arrays[name].shape
            return self._first(self.best.with_arrays(**{name: np.reshape(c, shape)}) for c in candidates)

        def flat() -> Any:
            return np.array(self.best.arrays[name], float).ravel()

        size = flat().size
        if not flat().any() or attempt(np.zeros(size)) or np.all(flat() == 1) or attempt(np.ones(size)):
            return
        # Halves, quarters and so on, for as long as few of them are needed.
        chunk = size
        while chunk > 1:
            chunk = -(-chunk // 2)
            starts = [start for start in range(0, size, chunk) if flat()[start : start + chunk].any()]
            for start in starts if len(starts) <= 16 else ():
                attempt(np.where(np.arange(size) // chunk == start // chunk, 0, flat()))
        for digits in (0, 1, 2, 3):
            if np.array_equal(_rounded(flat(), digits), flat()) or attempt(_rounded(flat(), digits)):
                return
        for index in np.flatnonzero(flat())[:8]:
            attempt(*(np.where(np.arange(size) == index, _rounded(flat(), d), flat()) for d in range(7)))


def _coarse(size: int) -> list[int]:
    return [n for n in dict.fromkeys([1, 2, -(-size // 2), -(-size * 3 // 4), -(-size * 7 // 8)]) if n < size]


def _fine(size: int) -> list[int]:
    """A fault may need one length, or one remainder by a tile's width, so halving can miss it."""
    tiles = [size % width + width * turns for width in (8, 16, 32, 64) for turns in (0, 1, 2)]
    return sorted({n for n in (*range(3, 9), *tiles, *(size - 2**k for k in range(7))) if 0 < n < size})


def _crop(values: Any, shape: Any, end: bool) -> Any:
    if values.ndim != len(shape) or any(new > old for new, old in zip(shape, values.shape)):
        return np.resize(values, shape)
    return values[
        tuple(slice(old - new, None) if end else slice(new) for new, old in zip(shape, values.shape))
    ]


def _rounded(values: Any, digits: int) -> Any:
    """To significant digits; 0 is to integers."""
    return np.array([float(f"{x:.{digits}g}") for x in values]) if digits else np.round(values) + 0.0
