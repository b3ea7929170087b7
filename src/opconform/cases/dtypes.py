"""The float formats. Values travel as float64 that the format holds exactly."""

import functools
from dataclasses import dataclass
from typing import Any

import ml_dtypes
import numpy as np


@dataclass(frozen=True)
class Format:
    type: Any
    # Unit roundoff.
    u: float
    # Below this a kernel may flush to zero.
    tiny: float
    largest: float

    def round(self, values: Any) -> Any:
        with np.errstate(over="ignore"):
            return np.asarray(values, np.float64).astype(self.type).astype(np.float64)

    def inside(self, low: float, high: float) -> tuple[float, float]:
        """The lowest and highest finite value of this format in [low, high]."""
        ends = np.clip([low, high], -self.largest, self.largest).astype(self.type)
        with np.errstate(over="ignore"):
            inward = np.nextafter(ends, np.array([np.inf, -np.inf], self.type))
        outside = [float(ends[0]) < low, float(ends[1]) > high]
        first, last = np.where(outside, inward, ends).astype(np.float64)
        return float(first), float(last)


@functools.cache
def format_of(dtype: str) -> Format:
    kind = ml_dtypes.bfloat16 if dtype == "bfloat16" else np.dtype(dtype).type
    info = ml_dtypes.finfo(kind)  # type: ignore[no-untyped-call]
    tiny = info.smallest_subnormal if dtype == "float16" else info.smallest_normal
    return Format(kind, float(info.eps) / 2, float(tiny), float(info.max))
