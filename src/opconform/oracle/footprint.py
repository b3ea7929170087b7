"""How much memory a case will take, so that one which cannot fit is refused before it starts."""

import contextlib
import os
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import psutil

from opconform.errors import InputError, TooLarge
from opconform.oracle.derivatives import Arrays
from opconform.oracle.splits import Definition, evaluated

# Bytes for each element of the inputs and outputs, by the highest derivative, in the harness and the worker
# together: values, directions, targets, limits, results, and the framework's tensors.
_PER_ELEMENT = (40, 64, 160)
# Bytes for each element on the forward tape: one plain evaluation, and a recording with its noise.
_EVALUATED, _RECORDED = 10, (40, 130, 520)
# Inputs with fewer elements in all are not worth an estimate, and nor is a smaller need worth a look.
_FEW_ELEMENTS, _FEW_BYTES = 1 << 16, 1 << 24
# The long axes are cut to this share, and to half of it. What is 4 times as large in the one is taken to
# grow as the square.
_SHARE = 8
_LONG_AXIS = 256
_CGROUP = Path("/sys/fs/cgroup")


@dataclass(frozen=True)
class Footprint:
    """In elements."""

    inputs: int
    outputs: int = 0
    # Of all steps of the forward tape, and of its largest.
    work: int = 0
    largest: int = 0

    def need(self, order: int, recorded: int = 0) -> int:
        """In bytes, if this many elements of the forward tape are recorded at once."""
        held = _PER_ELEMENT[order] * (self.inputs + self.outputs)
        return max(held + _RECORDED[order] * recorded, _EVALUATED * (self.inputs + self.work))


def footprint(function: Definition, arrays: Arrays) -> Footprint:
    """From two smaller calls. If they are not valid, the inputs are all that is known."""
    inputs = sum(array.size for array in arrays.values())
    if inputs < _FEW_ELEMENTS:
        return Footprint(inputs)
    try:
        small, smaller = (_measured(function, arrays, share) for share in (_SHARE, 2 * _SHARE))
    except InputError:
        return Footprint(inputs)
    doublings = np.log2(_SHARE)
    return Footprint(inputs, *(int(a * (a / max(b, 1)) ** doublings) for a, b in zip(small, smaller)))


def _measured(function: Definition, arrays: Arrays, share: int) -> tuple[int, int, int]:
    def shrunk(array: Any) -> Any:
        part = array[tuple(slice(n // share if n >= _LONG_AXIS else n) for n in array.shape)]
        # An index may point past what is left.
        return np.zeros_like(part) if array.dtype.kind in "iu" else part

    found = evaluated(function, {name: shrunk(array) for name, array in arrays.items()})
    return sum(y.size for y in found.ys), sum(found.steps), max(found.steps, default=0)


def require(need: int, taken: int = 0) -> None:
    """`taken` is the part of the need that is in memory already."""
    if need > _FEW_BYTES and need > (room := free_memory(taken)):
        raise TooLarge(f"this case needs about {_size(need)} of memory, and {_size(room)} is free")


def exhausted() -> TooLarge:
    return TooLarge(f"this case needs more memory than the {_size(free_memory())} that is free")


def free_memory(taken: int = 0) -> int:
    if text := os.environ.get("OPCONFORM_MEMORY_MB"):
        try:
            return int(float(text) * 2**20)
        except (ValueError, OverflowError):
            raise InputError(f"OPCONFORM_MEMORY_MB: '{text}' is not a number of megabytes") from None
    free = psutil.virtual_memory().available
    # psutil sees the machine, and not a container's limit. That file is absent or says "max" if it has none.
    with contextlib.suppress(OSError, ValueError):
        free = min(free, int((_CGROUP / "memory.max").read_text()) - psutil.Process().memory_info().rss)
    return free + taken


def _size(count: float) -> str:
    return f"{count / 2**30:,.1f} GB" if count >= 2**30 else f"{count / 2**20:.0f} MB"
