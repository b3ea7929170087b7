"""The float formats. Values travel as float64 that the format holds exactly."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np


@dataclass(frozen=True)
class Format:
    """By arithmetic, since NumPy has no bfloat16 and importing ml_dtypes takes a third of a small run."""

    digits: int
    # Normal numbers lie in [2 ** (2 - exponents), 2 ** exponents).
    exponents: int
    # Below this a kernel may flush to zero.
    tiny: float

    @cached_property
    def u(self) -> float:
        """The unit roundoff."""
        return 2.0**-self.digits

    @cached_property
    def largest(self) -> float:
        return (2 - 2 * self.u) * 2.0 ** (self.exponents - 1)

    def round(self, values: Any, way: Any = np.rint) -> Any:
        values = np.asarray(values, np.float64)
        last_place = np.maximum(np.frexp(values)[1], 3 - self.exponents) - self.digits
        with np.errstate(over="ignore"):
            found = np.ldexp(way(np.ldexp(values, -last_place)), last_place)
        return np.where(np.abs(found) > self.largest, np.copysign(np.inf, found), found)

    def inside(self, low: float, high: float) -> tuple[float, float]:
        """The lowest and highest finite value of this format in [low, high]."""
        low, high = max(low, -self.largest), min(high, self.largest)
        if (low, high) == (-self.largest, self.largest):
            return low, high
        return float(self.round(low, np.ceil)), float(self.round(high, np.floor))


_FORMATS = {
    "float64": Format(53, 1024, 2.0**-1022),
    "float32": Format(24, 128, 2.0**-126),
    "float16": Format(11, 16, 2.0**-24),
    "bfloat16": Format(8, 128, 2.0**-126),
}


def format_of(dtype: str) -> Format:
    return _FORMATS[dtype]
