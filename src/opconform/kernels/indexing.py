"""Kernels that pick elements by index, and their adjoints, which sum in a fixed order."""

import math
from typing import Any

import numpy as np

from opconform.kernels.arrays import Array, check_axes, to_host
from opconform.kernels.engine import engine_for
from opconform.kernels.precision import widened
from opconform.kernels.shapes import reshape, view
from opconform.kernels.tape import Value, record, value


def take_rows(x: Value, rows: Array) -> Value:
    """x[rows] for a matrix. `rows` is a NumPy vector that is known to be in range."""
    y = engine_for(value(x)).take_rows(value(x), rows)
    return record(y, (x, lambda g: add_rows(g, rows, x.shape[0])))


def add_rows(x: Value, rows: Array, height: int) -> Value:
    y = engine_for(value(x)).add_rows(value(x), rows, height)
    return record(y, (x, lambda g: take_rows(g, rows)))


@widened
def embedding(table: Value, /, indices: Array) -> Value:
    """table[indices]. A negative index is an error, not a count from the end."""
    check_axes("the table", table, "row", "feature")
    rows = to_host(indices)
    if rows.dtype.kind not in "iu":
        raise TypeError(f"indices must be integers, not {rows.dtype}")
    outside = rows[(rows < 0) | (rows >= table.shape[0])]
    if outside.size:
        raise IndexError(f"index {outside[0]} is out of range for a table of {table.shape[0]} rows")
    return reshape(take_rows(table, rows.astype(np.int64).ravel()), (*rows.shape, table.shape[1]))


def _is_basic(part: Any) -> bool:
    return part is None or part is Ellipsis or type(part) in (int, slice)


@widened
def get_item(x: Value, /, key: Any) -> Value:
    """x[key], by NumPy's rules."""
    parts = key if isinstance(key, tuple) else (key,)
    if all(map(_is_basic, parts)):
        return view(x, parts)
    # Resolved by NumPy on the host, because CuPy wraps an index that is out of range.
    size = math.prod(x.shape)
    on_host = tuple(to_host(part) if hasattr(part, "dtype") else part for part in parts)
    places = np.asarray(np.arange(size).reshape(x.shape)[on_host])
    return reshape(take_rows(reshape(x, (size, 1)), places.ravel()), places.shape)
