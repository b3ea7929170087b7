"""Axes along which a large case falls into independent blocks.

A definition is tried on slices of its inputs. They are independent if their results, put side by side or
added up, are those of the whole.
"""

import itertools
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import autograd.numpy as anp
import numpy as np
from autograd.tracer import getval

from opconform.definition.tape import Tape, recording, slot
from opconform.errors import InputError
from opconform.oracle.derivatives import Arrays
from opconform.oracle.rounding import is_exact

Definition = Callable[[Arrays], tuple[Any, ...]]

# Elements on a block's forward tape. Its replays stay in the cache, and outweigh Python's overhead.
_BLOCK = 1 << 18
# Each block goes through the inputs that all share, which may be this many times its own work.
_SHARED_WORK = 4
# Elements of a result that all blocks add to. Each block has several copies of it.
LARGEST_SUM = 1 << 21
# Equal sizes leave open which axes belong together, and each guess costs three small evaluations.
_MOST_GUESSES = 64
# Of a result's largest value. Another order of summing stays far below this, and a dependence far above.
_SAME = 1e-10
# The trial is made at values moved by this much, since a weight of zero would hide a dependence.
_MOVE = 1e-2


@dataclass(frozen=True)
class Split:
    # Of the inputs that are cut.
    axes: Mapping[str, int]
    # None for an output that the blocks add up to.
    output_axes: Sequence[int | None]
    cuts: Sequence[slice]
    # Each block's share in each output, as in a mean; 1 in a sum, and in an output that is cut.
    weights: Any
    # Elements on a block's forward tape.
    work: int


@dataclass(frozen=True)
class Evaluation:
    ys: list[Any]
    # What each was last divided by.
    divisors: list[float]
    # The elements of each step on the tape.
    steps: list[int]


def cut(array: Any, axis: int | None, rows: slice) -> Any:
    return array if axis is None else array[(slice(None),) * axis + (rows,)]


def sliced(arrays: Arrays, axes: Mapping[str, int], rows: slice) -> dict[str, Any]:
    return {name: cut(array, axes.get(name), rows) for name, array in arrays.items()}


def find_split(function: Definition, arrays: Arrays, ys: Sequence[Any], lead: str) -> Split | None:
    """One that cuts the input `lead`. `ys` are the outputs of the whole."""
    for axes in itertools.islice(_guesses(arrays, lead), _MOST_GUESSES):
        length = arrays[lead].shape[axes[lead]]
        try:
            if work := _trial(function, arrays, axes, 2 if length > 8 else 1):
                each, shared = work
                rows = max(_BLOCK // each, shared // (_SHARED_WORK * each), 1)
                ends = np.linspace(0, length, max(length // rows, 2) + 1).astype(int).tolist()
                cuts = list(itertools.starmap(slice, itertools.pairwise(ends)))
                if split := _verified(function, arrays, ys, axes, cuts):
                    return split
        except InputError:
            # The slices are no valid call.
            continue
    return None


def _guesses(arrays: Arrays, lead: str) -> Iterator[dict[str, int]]:
    """The outermost axis that gives blocks small enough comes first, and with it all that are as long."""
    shape = arrays[lead].shape
    enough = arrays[lead].size * 8 / _BLOCK
    for axis in sorted(range(len(shape)), key=lambda a: -min(shape[a], enough)):
        choices = [
            [*(a for a, n in enumerate(array.shape) if n == shape[axis]), None] if name != lead else [axis]
            for name, array in arrays.items()
        ]
        for choice in itertools.product(*choices) if shape[axis] > 1 else ():
            yield {name: a for name, a in zip(arrays, choice) if a is not None}


def _trial(
    function: Definition, arrays: Arrays, axes: Mapping[str, int], rows: int
) -> tuple[int, int] | None:
    """If two thin slices are independent: the work for each row, and that which all rows share."""
    both = {name: _moved(array) for name, array in sliced(arrays, axes, slice(2 * rows)).items()}
    whole = evaluated(function, both)
    ys, work = whole.ys, sum(whole.steps)
    if not (split := _verified(function, both, ys, axes, [slice(rows), slice(rows, 2 * rows)])):
        return None
    each = max((work - split.work) // rows, 1)
    return each, max(work - 2 * rows * each, 0)


def _moved(array: Any) -> Any:
    """Towards 1/2, which lies in most domains."""
    if array.dtype.kind != "f":
        return array
    return array + _MOVE * (0.5 - array) * np.resize(np.random.default_rng(0).random(1021), array.shape)


def _verified(
    function: Definition, arrays: Arrays, ys: Sequence[Any], axes: Mapping[str, int], cuts: Sequence[slice]
) -> Split | None:
    output_axes: list[int | None] = []
    # For each output that is added up: each block's part, and what the definition divided it by.
    parts: dict[int, list[tuple[Any, float]]] = {}
    for rows in cuts:
        block = evaluated(function, sliced(arrays, axes, rows))
        found = block.ys
        if [part.ndim for part in found] != [y.ndim for y in ys]:
            return None
        output_axes = output_axes or [_shorter_axis(part, y) for part, y in zip(found, ys)]
        for index, (part, y, axis) in enumerate(zip(found, ys, output_axes)):
            if axis is None and y.dtype.kind == "f" and y.size <= LARGEST_SUM:
                parts.setdefault(index, []).append((part, block.divisors[index]))
            elif axis is None or not _same(part, cut(y, axis, rows)):
                return None
    weights = np.ones((len(cuts), len(ys)))
    for index, each in parts.items():
        terms, counts = zip(*each)
        shares = (np.ones(len(cuts)), np.divide(counts, sum(counts)))
        fitting = (w for w in shares if _same(sum(c * term for c, term in zip(w, terms) if c), ys[index]))
        if (share := next(fitting, None)) is None or not np.isfinite(ys[index]).all():
            return None
        weights[:, index] = share
    return Split(axes, output_axes, cuts, weights, sum(block.steps))


def evaluated(function: Definition, arrays: Arrays) -> Evaluation:
    with recording() as (tape, watch):
        ys = function({name: watch(x) if x.dtype.kind == "f" else x for name, x in arrays.items()})
    steps = [step.value.size for step in tape.steps if isinstance(step.value, np.ndarray)]
    return Evaluation([np.asarray(getval(y)) for y in ys], [_divisor(tape, slot(y)) for y in ys], steps)


def _divisor(tape: Tape, index: int | None) -> float:
    """By constants, after the last step that did anything else. A mean's count is a factor of it."""
    found = np.float64(1)
    while index is not None and len((step := tape.steps[index]).links) == 1:
        ((position, index),) = step.links
        if step.function in (anp.divide, anp.multiply) and np.size(step.args[1 - position]) == 1:
            constant = np.float64(np.ravel(step.args[1 - position])[0])
            found = found * constant if step.function is anp.divide else found / constant
        elif not is_exact(step):
            break
    return float(found)


def _shorter_axis(part: Any, whole: Any) -> int | None:
    return next((axis for axis, (m, n) in enumerate(zip(part.shape, whole.shape)) if m != n), None)


def _same(found: Any, wanted: Any) -> bool:
    if np.shape(found) != wanted.shape or np.array_equal(found, wanted):
        return bool(np.shape(found) == wanted.shape)
    top = np.max(np.abs(wanted), initial=0, where=np.isfinite(wanted)) if wanted.dtype.kind == "f" else 0
    return bool(np.allclose(found, wanted, 0, _SAME * top, equal_nan=True))
