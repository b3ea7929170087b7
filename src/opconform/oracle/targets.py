"""The right results of a case, and the limits that a backend's are held to."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from opconform.cases.data import Operands
from opconform.dtypes import is_complex
from opconform.oracle.chunks import chunks
from opconform.oracle.pooled import Pooled


@dataclass(frozen=True)
class Target:
    value: Any
    # NaN where an element is not judged, and inf where it only has to be finite.
    tolerance: Any
    dtype: str
    # An element within this factor of the dtype's end may overflow. None may at 0.
    headroom: int = 1
    # The rules over the whole tensor, which only a narrow dtype has.
    pooled: Pooled | None = None
    # The elements at a kink, if any are. They have no one right value: `value` is the middle of what the
    # sides allow, and `tolerance` reaches its ends.
    at_kink: Any = None
    # Zero, or too small for the dtype to tell from zero.
    is_negligible: bool = False
    # Of a rounded integer that is not judged exactly: the lowest and highest right value.
    span: tuple[Any, ...] | None = None
    # The result may have one of these dtypes in place of its own.
    other_dtypes: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        # Arithmetic on a 0-d array gives a scalar, which would come back from the cache as a Python number.
        for name in ("value", "tolerance", "at_kink"):
            if (found := getattr(self, name)) is not None:
                object.__setattr__(self, name, np.asarray(found))

    @property
    def shape(self) -> tuple[int, ...]:
        """Of the tensor itself, without the axis for a complex number's parts."""
        return tuple(self.value.shape[: self.value.ndim - is_complex(self.dtype)])

    @property
    def sharp_tolerance(self) -> Any:
        """NaN at the kinks too."""
        return self.tolerance if self.at_kink is None else np.where(self.at_kink, np.nan, self.tolerance)

    @cached_property
    def resolution(self) -> float | None:
        """The smallest e for which value × (1 + e) fails. From 1 on, zeros would pass.

        None for a tensor that has no such thing: integers, infinities, or nothing to speak of.
        """
        if self.value.dtype.kind != "f":
            return None
        found, has_class = math.inf, False
        for value, tolerance in chunks(self.value, self.sharp_tolerance):
            finite = np.isfinite(value)
            with np.errstate(all="ignore"):
                found = float(np.fmin.reduce(tolerance / np.abs(value), None, initial=found, where=finite))
            has_class = has_class or bool(np.any(tolerance[~finite] == 0))
        found = min(found, self.pooled.resolution(self.value)) if self.pooled else found
        return None if found >= 1 and (self.is_negligible or has_class) else found


@dataclass(frozen=True)
class Expected:
    operands: Operands
    # One for each output; None for an integer one.
    gy: list[Any]
    tangents: dict[str, Any]
    second_tangents: dict[str, Any]
    # Quantity, then tensor. A quantity that the case does not have is absent.
    targets: dict[str, dict[str, Target]]
    output_dtypes: tuple[str, ...] = ()

    @property
    def is_outside_domain(self) -> bool:
        return not self.targets["forward"]

    @cached_property
    def nbytes(self) -> int:
        arrays = [*self.operands.arrays.values(), *self.tangents.values(), *self.second_tangents.values()]
        results = [target.value for found in self.targets.values() for target in found.values()]
        # Each result has a tolerance and may have a scale, and there is a gy for each output.
        return sum(x.nbytes for x in arrays) + 3 * sum(x.nbytes for x in results)
