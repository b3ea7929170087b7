"""The example's own indices, masks and tables, fitted to other sizes so that they stay valid."""

from collections.abc import Collection, Mapping
from typing import Any

import numpy as np

# Narrower integers are data, such as quantised weights.
_INDEX_BYTES = 4


def resampled(values: Any, shape: tuple[int, ...]) -> Any:
    """At even steps along each axis, which keeps order, triangles and equal halves."""
    return values[np.ix_(*(np.arange(new) * old // max(new, 1) for old, new in zip(values.shape, shape)))]


def is_index(values: Any) -> bool:
    return bool(values.dtype.kind in "iu" and values.dtype.itemsize >= _INDEX_BYTES and values.size)


def partitioned(values: Any, sizes: Collection[int]) -> set[int]:
    """The sizes that these may be the offsets into, or the parts of. No other size would fit them."""
    if not is_index(values) or values.ndim != 1 or values.size < 2 or values.min() < 0:
        return set()
    ends = [int(values.sum()), *([int(values[-1])] if np.all(values[1:] >= values[:-1]) else [])]
    return {size for size in sizes if size in ends}


def indices(values: Any, shape: tuple[int, ...], sizes: Mapping[int, int], marks: Collection[int]) -> Any:
    """`sizes` leads from each of the example's sizes to the case's, and `marks` are such as `ignore_index`.

    Raises ValueError if indices that were distinct no longer have room to be.
    """
    if shape == values.shape and all(old == new for old, new in sizes.items()):
        return values
    found = np.array(resampled(values, shape))
    is_mark = (values < 0) | np.isin(values, list(marks))
    if is_mark.all() or not found.size:
        return found
    if is_mark.any() and found.size > 1:
        found.flat[0], found.flat[-1] = values[~is_mark][0], values[is_mark][0]
    real = (found >= 0) & ~np.isin(found, list(marks))
    low, high = int(values[~is_mark].min()), int(values[~is_mark].max())
    top = _highest(high, sizes)
    # Rounded up, so that a length stays above zero.
    found[real] = -(-found[real].astype(object) * top // max(high, 1))
    for rows in (1, int(np.prod(values.shape[:-1]))):
        if values.size > rows and _are_distinct(values.reshape(rows, -1), ~is_mark.reshape(rows, -1)):
            width = found.size if rows == 1 else shape[-1]
            for row, where in zip(found.reshape(-1, width), real.reshape(-1, width)):
                row[where] = _spread(row[where], min(low, 1), top)
            break
    return found


def _highest(high: int, sizes: Mapping[int, int]) -> int:
    """What the highest value becomes. It may count along any dimension that is long enough for it."""
    limits = [new if old == high else new - 1 for old, new in sizes.items() if old >= high]
    reaches_an_end = high in sizes or high + 1 in sizes
    return min(limits if reaches_an_end else [*limits, high])


def _are_distinct(rows: Any, real: Any) -> bool:
    return all(np.unique(row[where]).size == np.count_nonzero(where) for row, where in zip(rows, real))


def _spread(row: Any, low: int, high: int) -> Any:
    """Distinct values in the same order."""
    if np.unique(row).size == row.size:
        return row
    if row.size > high - low + 1:
        raise ValueError("too few values for distinct indices")
    ranks = np.argsort(np.argsort(row, kind="stable"))
    return low + ranks * (high - low) // (row.size - 1)
