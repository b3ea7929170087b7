"""The example in one dtype, as the objects that its spec and its binding call."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import autograd.numpy as anp
import numpy as np
from autograd.tracer import getval

from opconform.api import kept, trees
from opconform.api.dimensions import Dimensions, Sizes
from opconform.api.errors import WrongCall
from opconform.api.example import Example, Tensor
from opconform.api.numpy_reference import on_tape
from opconform.api.returned import Returned, check_results, returned_by_reference
from opconform.dtypes import DTYPES, INTEGERS, is_complex, natural
from opconform.lowering import lowered

# A float tensor with a value this far below zero is a mask to be added, and no data.
_MASKING = -1e4


@dataclass(frozen=True, eq=False)
class Subject:
    example: Example
    dimensions: Dimensions
    ranges: Mapping[str, tuple[float, float]]
    dtype: str

    @cached_property
    def dtypes(self) -> dict[str, str]:
        """Tensors of the example's dtype take this one, and the others keep their own."""
        own = self.example.dtype
        return {name: self.dtype if t.dtype == own else t.dtype for name, t in self.example.tensors.items()}

    @cached_property
    def arrays(self) -> dict[str, Any]:
        """The example's values. Those that are finite stay so in a dtype of shorter range."""
        found = {name: tensor.values for name, tensor in self.example.tensors.items()}
        for name in (t.name for t in self.example.floats if t.dtype != self.dtypes[t.name]):
            dtype, values = DTYPES[self.dtypes[name]], found[name]
            found[name] = dtype.round(
                np.where(np.isinf(values), values, values.clip(-dtype.largest, dtype.largest))
            )
        for name in (
            n for n, t in self.example.tensors.items() if not t.is_float and t.dtype != self.dtypes[n]
        ):
            found[name] = np.clip(found[name].astype(object), *INTEGERS[self.dtypes[name]]).astype(
                self.dtypes[name]
            )
        return found

    def given(self, name: str) -> Any:
        return natural(self.arrays[name], self.dtypes[name])

    @cached_property
    def returned(self) -> Returned:
        """Raises WrongCall."""
        return returned_by_reference(
            self.example, list(map(self.given, self.arrays)), list(self.dtypes.values())
        )

    def is_drawn(self, tensor: Tensor) -> bool:
        """Whether derived cases fill it anew. The others may be tables, masks or indices."""
        floats = self.example.floats
        if tensor.name in self.ranges or tensor in floats[:1]:
            return True
        if not floats:
            # Whole operands of one dtype and shape are data, as in a // b. Any other may be an index.
            first = next(iter(self.example.tensors.values()))
            return (tensor.dtype, tensor.shape) == (first.dtype, first.shape)
        if not tensor.is_float or np.any(tensor.values <= _MASKING):
            return False
        return tensor.is_variable or (bool(tensor.path) and not any(t.is_variable and t.path for t in floats))

    def kept(self, name: str, sizes: Sizes) -> Any:
        values, dimensions = self.given(name), self.dimensions
        shape = dimensions.shape(name, sizes)
        if not kept.is_index(values):
            return kept.resampled(values, shape)
        changes = {
            size: size for tensor in self.example.tensors.values() for size in tensor.shape if size > 1
        }
        if kept.partitioned(values, changes):
            return values
        changes |= {old: sizes[param] for param, old in dimensions.example.items() if old > 1}
        return kept.indices(values, shape, changes, self.example.integers)

    def kernel(self, *tensors: Any) -> tuple[Any, ...]:
        found = self.example.run(self.example.kernel, tensors)
        if found and found.keys() != self.returned.dtypes.keys():
            ours, theirs = (
                ", ".join(trees.spell(p, "y") for p in side) for side in (self.returned.dtypes, found)
            )
            raise WrongCall(
                f"the results differ in structure: the kernel returns {theirs}, the reference {ours}"
            )
        check_results(self.example, "kernel", found, self.example.host.is_tensor)
        return tuple(found[path] for path in self.returned.dtypes)

    def reference(self, *arrays: Any) -> tuple[Any, ...]:
        """On the oracle's tape."""
        widened = [x.astype(np.int64) if x.dtype.kind in "iu" else x for x in arrays]
        named = zip(self.example.tensors, widened)
        return self._definition([_unmoved(x) if name in self._flags else x for name, x in named])

    @cached_property
    def _flags(self) -> set[str]:
        """The float tensors that are masks or labels in every case."""
        fixed = (tensor for tensor in self.example.floats if not self.is_drawn(tensor))
        return {
            t.name
            for t in fixed
            if not t.is_variable and not is_complex(t.dtype) and np.isin(t.values, (-1, 0, 1)).all()
        }

    @cached_property
    def _definition(self) -> Callable[[list[Any]], tuple[Any, ...]]:
        example = self.example
        reference = on_tape(example.reference) if self.returned.is_numpy else example.reference

        def flat(*tensors: Any) -> tuple[Any, ...]:
            with example.modules_restored():
                found = example.run(reference, tensors)
            return tuple(found[path] for path in self.returned.dtypes)

        if self.returned.is_numpy:
            return lambda arrays: flat(*arrays)
        definition = lowered(flat, example.framework)
        return lambda arrays: definition(arrays, list(self.dtypes.values()))


def _unmoved(flags: Any) -> Any:
    """The oracle moves inputs to look for kinks, but no rounding can change the outcome of `mask == 0`."""
    whole = np.rint(getval(flags))
    return anp.where(getval(flags) == whole, flags, whole)
