"""What the kernels need to know about NumPy's and CuPy's arrays."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np

# A NumPy or CuPy array.
Array = Any
Shape = tuple[int, ...]


def module_of(*arrays: Array) -> Any:
    """`cupy` if any of the arrays is CuPy's, else `numpy`."""
    if cupy := sys.modules.get("cupy"):
        for a in arrays:
            if isinstance(a, cupy.ndarray):
                return cupy
    return np


def to_host(a: Any) -> Array:
    return np.asarray(a) if module_of(a) is np else a.get()


def working_dtype(*dtypes: Any) -> Any:
    """The dtype to compute in: float16 has neither the range nor the digits for an intermediate."""
    return np.result_type(np.float32, *dtypes)


@contextmanager
def arithmetic_settings() -> Iterator[None]:
    """NumPy's settings while a kernel runs. Leaving `errstate` restores both."""
    with np.errstate(all="ignore"):
        # A ufunc copies rows that are shorter than its buffer into it, which pays only for short ones.
        np.setbufsize(512)
        yield


def check_shape(name: str, a: Array, shape: Shape) -> None:
    """Refuse an array of another shape. An optional input that is left out passes."""
    if a is not None and a.shape != shape:
        raise ValueError(f"{name} must have shape {shape}, not {a.shape}")


def check_axes(name: str, a: Array, *axes: str) -> None:
    if a.ndim != len(axes):
        raise ValueError(f"{name} must have the axes ({', '.join(axes)}), but has shape {a.shape}")
