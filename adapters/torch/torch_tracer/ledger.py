"""What is known of each tensor that the function has seen, and which of them share memory.

The function sees tensors in their own dtypes. Each has a wide twin on the CPU, in float64 and with the
same strides, so that PyTorch's own views and writes keep the twins right.
"""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any, Mapping, Sequence

import torch

from opconform.lowering.aten.aliasing import Geometry
from opconform.lowering.graph import Graph, Node, Value
from opconform.lowering.refusals import Refusal


def wide_dtype(dtype: Any) -> Any:
    return torch.complex128 if dtype.is_complex else torch.float64 if dtype.is_floating_point else dtype


def is_inexact(tensor: Any) -> bool:
    return bool(tensor.is_floating_point() or tensor.is_complex())


def value_like(tensor: Any) -> Value:
    return Value(str(tensor.dtype).replace("torch.", ""))


def array_of(wide: Any) -> Any:
    dtype = wide.dtype if is_inexact(wide) or wide.dtype == torch.bool else torch.int64
    # Memory that NumPy has seen can no longer be resized, as `out=` may need.
    return wide.detach().to(dtype, copy=True, memory_format=torch.contiguous_format).numpy(force=True)


def geometry(tensor: Any) -> Geometry:
    return Geometry(tuple(tensor.shape), tensor.stride(), tensor.storage_offset())


def require_dense(tensor: Any) -> None:
    if tensor.layout != torch.strided or tensor.is_nested or tensor.is_quantized:
        raise Refusal("the reference uses a sparse, nested or quantized tensor, which cannot be lowered")


def storage_of(tensor: Any) -> int:
    return int(tensor.untyped_storage()._cdata)


@dataclass(eq=False)
class Lineage:
    """One block of memory, as some of its tensors see it: `detach` gives the same memory another history."""

    # The tensor for which the memory was made, and its wide twin.
    narrow: Any
    wide: Any
    # What that tensor now holds. None while it depends on no input.
    value: Value | None
    # All lineages of this memory.
    kin: list[Lineage] = field(default_factory=list)


@dataclass(eq=False)
class Entry:
    # The function's own tensor. `narrow` is another only for one from outside, which must not be written.
    seen: Any
    narrow: Any
    wide: Any
    lineage: Lineage
    value: Value | None = None
    # The lineage's value when `value` was found. After a write to the memory, it is found again.
    as_of: Value | None = None
    # For a result of `detach`, the tensor that it was made from.
    source: Entry | None = None

    @property
    def is_traced(self) -> bool:
        return self.lineage.value is not None


class Ledger:
    def __init__(self) -> None:
        self.inputs: list[Value] = []
        self.nodes: list[Node] = []
        self.decisions: list[Value] = []
        self.numbers: list[Value] = []
        self._entries: dict[int, Entry] = {}
        self._memories: dict[int, Lineage] = {}

    def input(self, array: Any, dtype: str) -> Any:
        kind = getattr(torch, dtype)
        wide = torch.from_numpy(array.copy()).to(wide_dtype(kind))
        narrow = wide.to(kind, copy=True)
        self.inputs.append(Value(dtype))
        return self.fresh(narrow, wide, self.inputs[-1]).seen

    def graph(self, results: Sequence[Any]) -> Graph:
        outputs = [self.checked(self.read(e), e, "the reference") for e in map(self.entry, results)]
        steps = tuple(self.inputs), tuple(self.nodes), tuple(outputs)
        return Graph(*steps, tuple(self.decisions), tuple(self.numbers))

    def entry(self, tensor: Any) -> Entry:
        if id(tensor) not in self._entries:
            self._entries[id(tensor)] = self._stranger(tensor)
        return self._entries[id(tensor)]

    def _stranger(self, tensor: Any) -> Entry:
        require_dense(tensor)
        if (lineage := self._memories.get(storage_of(tensor))) and lineage.narrow.dtype == tensor.dtype:
            # An alias that no op made, as by torch.nn.Parameter(x).
            wide = lineage.wide.as_strided(tensor.shape, tensor.stride(), tensor.storage_offset())
            return Entry(tensor, tensor, wide, self.detached(lineage))
        # From outside, and perhaps on another device. Any strides that it has are kept.
        narrow = tensor.detach().to("cpu", copy=True)
        if narrow.stride() != tensor.stride() and narrow.numel():
            span = 1 + sum((n - 1) * stride for n, stride in zip(tensor.shape, tensor.stride()))
            whole = self.entry(tensor.detach().as_strided([span], [1]))
            narrow, wide = (t.as_strided(tensor.shape, tensor.stride()) for t in (whole.narrow, whole.wide))
            return Entry(tensor, narrow, wide, whole.lineage)
        entry = self.fresh(narrow, narrow.to(wide_dtype(narrow.dtype), copy=True), None)
        return Entry(tensor, narrow, entry.wide, entry.lineage)

    def fresh(self, narrow: Any, wide: Any, value: Value | None) -> Entry:
        """A tensor with memory of its own."""
        if wide.stride() != narrow.stride():
            wide = torch.empty_strided(narrow.shape, narrow.stride(), dtype=wide.dtype).copy_(wide)
        # Aliases, since an op such as `t_` changes a tensor's own shape.
        lineage = self._memories[storage_of(narrow)] = Lineage(narrow.detach(), wide.detach(), value)
        lineage.kin.append(lineage)
        return self.view(narrow, wide, lineage, value)

    def view(self, narrow: Any, wide: Any, lineage: Lineage, value: Value | None) -> Entry:
        """Without a value, it is read by its strides."""
        entry = Entry(narrow, narrow, wide, lineage, value, value and lineage.value)
        self._entries[id(narrow)] = entry
        return entry

    def detached(self, lineage: Lineage) -> Lineage:
        value = lineage.value and self.step("detached", [lineage.value], lineage.narrow)
        lineage.kin.append(Lineage(lineage.narrow, lineage.wide, value, lineage.kin))
        return lineage.kin[-1]

    def read(self, entry: Entry) -> Any:
        """A Value, or the array of a constant."""
        lineage = entry.lineage
        if lineage.value is None:
            return array_of(entry.wide)
        if entry.as_of is not lineage.value:
            args = [lineage.value, geometry(lineage.wide), geometry(entry.wide)]
            entry.value, entry.as_of = self.step("read_view", args, entry.narrow), lineage.value
            _require_plain(entry)
        return entry.value

    def contents(self, lineage: Lineage) -> Any:
        return lineage.value or array_of(lineage.wide)

    def write(self, entry: Entry, new: Value, before: Any, is_recorded: bool) -> None:
        """`before` is the lineage's contents. Only a write that autograd records changes derivatives."""
        own, whole, part = entry.lineage, geometry(entry.lineage.wide), geometry(entry.wide)
        _require_plain(entry)
        after = new if part == whole else self.step("write_view", [before, whole, part, new], own.narrow)
        for lineage in own.kin:
            if lineage is own and is_recorded:
                lineage.value = entry.as_of = after
                entry.value = new
            elif lineage.value is None or not after.is_inexact:
                lineage.value = self.step("detached", [after], own.narrow)
            else:
                lineage.value = self.step("overwritten", [lineage.value, after], own.narrow)

    def step(self, op: str, args: Sequence[Any], like: Any, expected: Any = None, label: str = "") -> Value:
        value = value_like(like)
        known: Mapping[Value, Any] = {} if expected is None else {value: expected}
        self.nodes.append(Node(op, tuple(args), {}, (value,), known, label))
        return value

    def checked(self, found: Any, entry: Entry, label: str) -> Value:
        """The same value, once it is compared with PyTorch's."""
        return self.step("same", [found], entry.narrow, array_of(entry.wide), label)


def _require_plain(entry: Entry) -> None:
    if entry.wide.dtype != entry.lineage.wide.dtype or entry.wide.is_conj() or entry.wide.is_neg():
        raise Refusal(
            "the reference reads or writes memory through a view of another dtype or a conjugate view, "
            "which cannot be lowered"
        )
