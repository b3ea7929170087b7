"""The dtypes: a record for each inexact one, and the ends of the others. Workers import this too.

In the harness, inexact values are float64 that the dtype holds exactly. A complex array has one more axis,
for its real and imaginary parts.
"""

from __future__ import annotations

import importlib
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from types import SimpleNamespace
from typing import Any

import numpy as np

# Elements that are rounded at a time, so that the steps of a large array stay in the cache.
_PIECE = 1 << 15


@dataclass(frozen=True)
class Dtype:
    name: str
    # For a dtype that NumPy lacks: the one in which its values reach an adapter, and come back.
    carrier: str = ""
    # Whether kernels must keep its subnormal numbers, as they do where they compute in a wider dtype.
    keeps_subnormals: bool = False
    # If it is its carrier with a shorter fraction: the bits of that. Its limits then need no ml_dtypes.
    fraction_bits: int = 0
    # For a complex dtype: that of its parts.
    part: str = ""
    # Kernels only store it: they compute in a wider dtype, and it takes no derivative.
    is_storage: bool = False

    @cached_property
    def _library(self) -> Any:
        # ml_dtypes is slow to import, and a backend's interpreter need not have it.
        return importlib.import_module("ml_dtypes") if self.carrier else np

    @cached_property
    def numpy(self) -> Any:
        return np.dtype(getattr(self._library, self.name))

    @cached_property
    def _limits(self) -> Any:
        if not self.fraction_bits:
            return self._library.finfo(self.numpy)
        whole, eps = np.finfo(self.carrier), 2.0**-self.fraction_bits
        return SimpleNamespace(
            eps=eps,
            max=(2 - eps) * 2.0 ** (whole.maxexp - 1),
            tiny=whole.tiny,
            smallest_subnormal=float(whole.tiny) * eps,
            minexp=whole.minexp,
            nmant=self.fraction_bits,
        )

    @cached_property
    def u(self) -> float:
        """The unit roundoff."""
        return float(self._limits.eps) / 2

    @cached_property
    def largest(self) -> float:
        return float(self._limits.max)

    @cached_property
    def smallest_normal(self) -> float:
        return float(self._limits.tiny)

    @cached_property
    def tiny(self) -> float:
        """Below this a kernel may flush to zero."""
        return float(self._limits.smallest_subnormal) if self.keeps_subnormals else self.smallest_normal

    @property
    def is_narrow(self) -> bool:
        """Whether kernels are expected to accumulate it in a wider dtype."""
        return bool(self.carrier) or self.u > ACCUMULATOR.u

    def round(self, values: Any, way: Any = np.rint) -> Any:
        """By arithmetic, since a cast cannot round up or down, and may round twice."""
        values, limits = np.asarray(values, np.float64), self._limits
        if values.size > _PIECE:
            rounded, flat = np.empty(values.size), values.ravel()
            for start in range(0, flat.size, _PIECE):
                rounded[start : start + _PIECE] = self.round(flat[start : start + _PIECE], way)
            return rounded.reshape(values.shape)
        last_place = np.maximum(np.frexp(values)[1] - 1, limits.minexp) - limits.nmant
        with np.errstate(over="ignore"):
            found = np.ldexp(way(np.ldexp(values, -last_place)), last_place)
        return np.where(np.abs(found) > self.largest, np.copysign(np.inf, found), found)

    def half_ulp(self, sizes: Any) -> Any:
        """The most that one rounding moves a number of this size."""
        return np.maximum(np.ldexp(self.u, np.frexp(sizes)[1] - 1) * (sizes > 0), self.tiny)

    def inside(self, low: float, high: float) -> tuple[float, float]:
        """The lowest and highest finite value of this dtype in [low, high]."""
        low, high = max(low, -self.largest), min(high, self.largest)
        if (low, high) == (-self.largest, self.largest):
            return low, high
        return float(self.round(low, np.ceil)), float(self.round(high, np.floor))


DTYPES = {
    dtype.name: dtype
    for dtype in (
        Dtype("float64"),
        Dtype("float32"),
        Dtype("float16", keeps_subnormals=True),
        Dtype("bfloat16", carrier="float32", fraction_bits=7),
        Dtype("complex128", part="float64"),
        Dtype("complex64", part="float32"),
        Dtype("float8_e4m3fn", carrier="float32", keeps_subnormals=True, is_storage=True),
        Dtype("float8_e5m2", carrier="float32", keeps_subnormals=True, is_storage=True),
    )
}
# What a spec has unless it says otherwise.
FLOATS = ("float64", "float32", "float16", "bfloat16")
# The lowest and highest value of each.
INTEGERS = {
    **{f"int{bits}": (-(2 ** (bits - 1)), 2 ** (bits - 1) - 1) for bits in (8, 16, 32, 64)},
    **{f"uint{bits}": (0, 2**bits - 1) for bits in (8, 16, 32, 64)},
    "bool": (0, 1),
}
NAMES = (*DTYPES, *INTEGERS)
# A list in a file may name these in place of their members.
GROUPS = {
    "floats": FLOATS,
    **{start: tuple(name for name in NAMES if name.startswith(start)) for start in ("complex", "float8")},
    "signed": tuple(name for name in NAMES if name.startswith("int")),
    "unsigned": tuple(name for name in NAMES if name.startswith("uint")),
    "integers": tuple(name for name in NAMES if "int" in name),
}
# No kernel is expected to sum in anything coarser.
ACCUMULATOR = DTYPES["float32"]


def ungrouped(values: Iterable[Any]) -> list[Any]:
    """With each group's members in place of its name."""
    return [name for given in values for name in GROUPS.get(str(given), [given])]


def carrier_of(name: str) -> str:
    """The NumPy dtype in which values of any dtype, float or not, travel."""
    return DTYPES[name].carrier or name if name in DTYPES else name


def numpy_dtype(name: str) -> Any:
    return DTYPES[name].numpy if name in DTYPES else np.dtype(name)


def carried(values: Any) -> tuple[Any, str]:
    """A NumPy array as it travels, and the name of its own dtype."""
    name = values.dtype.name
    return values.astype(carrier_of(name)) if carrier_of(name) != name else values, name


def is_complex(name: str) -> bool:
    return name in DTYPES and bool(DTYPES[name].part)


def is_narrow(name: str) -> bool:
    """Whether it is one of the 16-bit floats."""
    return name in FLOATS and DTYPES[name].is_narrow


def has_derivatives(name: str) -> bool:
    return name in DTYPES and not DTYPES[name].is_storage


def parts_of(values: Any) -> Any:
    return np.stack([np.real(values), np.imag(values)], -1)


def natural(values: Any, name: str) -> Any:
    """The harness's values, with a complex dtype's parts joined."""
    if not is_complex(name):
        return values
    return np.array(values, np.float64, order="C").view(np.complex128)[..., 0]


def to_carrier(values: Any, name: str) -> Any:
    return natural(values, name).astype(carrier_of(name))
