"""The same values at different strides. Memory between and around the elements holds NaN."""

from __future__ import annotations

from typing import Any, NamedTuple

import numpy as np

# A complex tensor whose memory holds its conjugate, and a flag that says so.
CONJUGATED = "conjugated"
LAYOUTS = ("c", "fortran", "stepped", "channels_last", "reversed", "broadcast", "odd", "mixed", CONJUGATED)
# The strides of the tensors that `opconform.check` was given, which come with the request.
AS_EXAMPLE = "given"


class Placed(NamedTuple):
    """A view into flat storage; offset and strides count elements."""

    storage: Any
    shape: tuple[int, ...]
    offset: int
    strides: tuple[int, ...]

    def view(self, storage: Any = None) -> Any:
        """Over its own storage, or over a copy of it in another dtype."""
        flat = self.storage if storage is None else storage
        strides = [n * flat.itemsize for n in self.strides]
        return np.ndarray(self.shape, flat.dtype, flat, self.offset * flat.itemsize, strides)

    @property
    def is_plain(self) -> bool:
        return self.strides == _dense(self.shape, range(len(self.shape)))

    @property
    def overlaps(self) -> bool:
        """Whether elements may share memory, so that no kernel can overwrite them."""
        reach = 0
        for stride, n in sorted((abs(stride), n) for stride, n in zip(self.strides, self.shape) if n > 1):
            if stride <= reach:
                return True
            reach += stride * (n - 1)
        return False


def _dense(shape: Any, order: Any) -> tuple[int, ...]:
    """Strides with the axes laid out in `order`, slowest first."""
    strides, step = [0] * len(shape), 1
    for axis in reversed(order):
        strides[axis] = step
        step *= shape[axis]
    return tuple(strides)


def place(values: Any, layout: str, position: int = 0) -> Placed:
    """`position` is the array's place among a call's inputs, which `mixed` lays out differently."""
    shape, axes = values.shape, list(range(values.ndim))
    if layout == "mixed":
        layout = (
            ("c", "fortran", "stepped")[position % 3] if values.ndim > 1 else ("c", "stepped")[position > 0]
        )
    if layout == "c" or values.size == 0:
        return Placed(np.array(values).reshape(-1), shape, 0, _dense(shape, axes))
    order = {"fortran": axes[::-1], "channels_last": axes[:1] + axes[2:] + axes[1:2]}.get(layout, axes)
    strides, offset = _dense(shape, order), 0
    if layout == "stepped":
        # Every second element of rows that are too long, from an address that is not aligned for vectors.
        strides, offset = (
            tuple(2 * n for n in _dense([n + 1 for n in shape[:-1]] + list(shape[-1:]), axes)),
            1,
        )
        strides = tuple(n + (axis == 0 and len(axes) > 1) for axis, n in enumerate(strides))
    elif layout == "reversed":
        strides, offset = tuple(-n for n in strides), values.size - 1
    elif layout == "broadcast" and axes and values.tobytes() == values[:1].tobytes() * len(values):
        strides = (0, *strides[1:])
    if layout in ("odd", "channels_last", "fortran"):
        # No address depends on the stride of an axis of size 1, so any value is legal there.
        strides = tuple(2 if n == 1 else stride for n, stride in zip(shape, strides))
    return place_at(values, offset, strides)


def place_at(values: Any, offset: int, strides: tuple[int, ...]) -> Placed:
    shape = values.shape
    extent = offset + sum((n - 1) * stride for n, stride in zip(shape, strides) if stride > 0) + 1
    # Room for a kernel that ignores strides to read NaN, and not another allocation.
    filler = np.nan if values.dtype.kind in "fc" else 0
    placed = Placed(np.full(max(extent, offset + values.size), filler, values.dtype), shape, offset, strides)
    placed.view()[...] = values
    return placed
