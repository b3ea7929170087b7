"""Passes over large tensors that make no temporary of their size."""

from collections.abc import Iterator
from typing import Any

import numpy as np

# Elements. A few float64 arrays of this size stay in a core's cache.
_CHUNK = 1 << 16
# So many values give their median to a percent or two.
_SAMPLE = 1 << 14


def parts(size: int) -> list[slice]:
    return [slice(start, min(start + _CHUNK, size)) for start in range(0, max(size, 1), _CHUNK)]


def chunks(*tensors: Any) -> Iterator[list[Any]]:
    """Flat pieces of tensors of one shape. Those of a contiguous tensor are views of it."""
    flat = [np.ravel(tensor) for tensor in tensors]
    return ([values[part] for values in flat] for part in parts(flat[0].size))


def median(values: Any) -> float:
    """Of a flat array. The step is odd, so that it does not keep to one column."""
    return float(np.median(values[:: values.size // _SAMPLE | 1]))
