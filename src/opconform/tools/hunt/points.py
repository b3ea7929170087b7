"""A case with its literal inputs as arrays, and the sizes in it that may change."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from opconform.cases.data import Slot, can_draw, cast, draw_operands, slots
from opconform.cases.naming import case_of
from opconform.cases.regimes import REGIMES
from opconform.cases.sizes import Handle, trial
from opconform.dtypes import carrier_of
from opconform.errors import InputError
from opconform.ids import Case
from opconform.spec.op import Spec

# Of a case's inputs, and of one pass of its reference: the oracle makes some hundred passes.
MAX_ELEMENTS, MAX_WORK, MAX_STEPS = 20_000, 200_000, 1_500


@dataclass(frozen=True, eq=False)
class Point:
    spec: Spec
    # Its settings are all the params.
    base: Case
    arrays: Mapping[str, Any]

    @cached_property
    def slots(self) -> dict[str, Slot]:
        return slots(self.spec, self.base)

    @property
    def free(self) -> dict[str, Slot]:
        """The inputs that may take any value in their range. One with a `value` must keep its structure."""
        return {name: slot for name, slot in self.slots.items() if slot.is_drawn and not slot.declared.value}

    @cached_property
    def case(self) -> Case:
        literals = {
            name: _literal(self.held(name, x), self.slots[name].dtype) for name, x in self.arrays.items()
        }
        plain = case_of(self.spec, self.base.settings, self.base.dtype)
        return replace(self.base, settings={**plain.settings, **literals})

    @property
    def elements(self) -> int:
        return sum(math.prod(slot.shape or ()) for slot in self.slots.values())

    def held(self, name: str, values: Any) -> Any:
        """The nearest values that the input's range and dtype hold."""
        slot = self.slots[name]
        keep = slot.is_float and not slot.declared.range and REGIMES[self.base.regime].non_finite
        inside = np.clip(np.nan_to_num(np.asarray(values, float)), slot.low, slot.high)
        return cast(np.where(np.isfinite(values) | (not keep), inside, values), slot.dtype)

    def changed(self, **fields: Any) -> "Point":
        return replace(self, base=replace(self.base, **fields))

    def with_arrays(self, **arrays: Any) -> "Point":
        return replace(self, arrays={**self.arrays, **arrays})

    def spelt_out(self, seed: int) -> "Point":
        operands = draw_operands(self.spec, self.case, seed)
        return replace(self, arrays={name: operands.arrays[name] for name in self.free})

    def is_valid(self) -> bool:
        """A call that the definition accepts, and that the oracle can afford."""
        try:
            if self.elements > MAX_ELEMENTS or not can_draw(self.base, self.slots):
                return False
        except InputError:
            return False
        cost = trial(self.spec, self.base)
        return cost is not None and cost.work <= MAX_WORK and cost.steps <= MAX_STEPS


def _literal(values: Any, dtype: str) -> Any:
    """With the fewest digits that give the same values back; one number if all are alike."""
    if values.dtype.kind != "f":
        values = values.astype(np.int64)
    elif dtype != "float64":
        values = values.astype(carrier_of(dtype)).astype(str).astype(float)
    flat = values.ravel()
    return (
        flat[0].item()
        if flat.size > 1 and flat.tobytes() == flat[:1].tobytes() * flat.size
        else values.tolist()
    )


def ties(sizes: Mapping[Handle, int], handle: Handle) -> list[list[Handle]]:
    """What may have to change with a handle: nothing, equal entries of other params, or every equal one."""
    equal = [other for other, n in sizes.items() if n == sizes[handle]]
    groups = (handle,), tuple(h for h in equal if h == handle or h[0] != handle[0]), tuple(equal)
    return [list(group) for group in dict.fromkeys(groups)]
