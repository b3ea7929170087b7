"""The dtype rule that every arithmetic kernel follows."""

import functools
from collections.abc import Callable
from typing import Any, ParamSpec

import numpy as np

from opconform.kernels.arrays import arithmetic_settings, working_dtype
from opconform.kernels.tape import Value, record, value

P = ParamSpec("P")


def cast(x: Value, dtype: Any) -> Value:
    if x.dtype == dtype:
        return x
    return record(value(x).astype(dtype), (x, lambda g: cast(g, x.dtype)))


def widened(kernel: Callable[P, Value]) -> Callable[P, Value]:
    """Compute in the inputs' widest dtype, at least float32, and round once, to the first float input's.

    The casts are on the tape, so every derivative is also computed wide and rounded once.
    """

    @functools.wraps(kernel)
    def call(*args: Any, **kwargs: Any) -> Value:
        # By identity, so that both gradients of an input that is passed twice are summed before rounding.
        floats = {id(x): x for x in (*args, *kwargs.values()) if hasattr(x, "dtype") and x.dtype.kind == "f"}
        if not floats:
            raise TypeError(f"{kernel.__name__} needs an array of float16, float32 or float64")
        dtypes = [x.dtype for x in floats.values()]
        working = working_dtype(*dtypes)
        wide = {key: cast(x, working) for key, x in floats.items() if x.dtype != working}
        run: Callable[..., Value] = kernel
        with arithmetic_settings():
            y = run(*[wide.get(id(x), x) for x in args], **{k: wide.get(id(x), x) for k, x in kwargs.items()})
            if isinstance(y, tuple):
                return tuple(_rounded(part, dtypes[0]) for part in y)
            return _rounded(y, dtypes[0])

    return call


def _rounded(y: Value, dtype: Any) -> Value:
    # Arithmetic on 0-d NumPy arrays gives scalars.
    return cast(np.asarray(y) if isinstance(y, np.generic) else y, dtype)
