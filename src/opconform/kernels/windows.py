"""Where a sliding window goes: the geometry shared by convolution, pooling and the STFT."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

Pair = tuple[int, int]
# One number for both axes, or (rows, columns).
Sizes = int | Sequence[int]
# "valid", "same", one number, or one entry an axis: a number or (before, after).
Padding = str | int | Sequence[Sizes]
ROUNDINGS = ("floor", "ceil", "cover_all")


@dataclass(frozen=True)
class Axis:
    """Tap t of window p reads element p · stride + t · dilation − before, or padding outside [0, size)."""

    size: int
    kernel: int
    stride: int
    dilation: int
    before: int
    after: int
    count: int

    @property
    def reach(self) -> int:
        """From the first window's first tap to the last window's last."""
        return (self.count - 1) * self.stride + (self.kernel - 1) * self.dilation + 1

    @property
    def is_padded(self) -> bool:
        """Whether any tap is on padding."""
        return self.before > 0 or self.reach > self.size

    def part(self, start: int, stop: int) -> tuple[slice, "Axis"]:
        """The elements that windows start to stop read, and the geometry within those."""
        part = replace(self, count=stop - start)
        first = start * self.stride - self.before
        low, high = (min(max(edge, 0), self.size) for edge in (first, first + part.reach))
        return slice(low, high), replace(part, size=high - low, before=min(max(low - first, 0), part.reach))

    def parts(self, step: int) -> Iterator[tuple[slice, slice, "Axis"]]:
        for start in range(0, self.count, step):
            stop = min(start + step, self.count)
            yield slice(start, stop), *self.part(start, stop)


# (rows, columns)
Window = tuple[Axis, Axis]
SINGLE_ROW = Axis(size=1, kernel=1, stride=1, dilation=1, before=0, after=0, count=1)


def _two(name: str, given: Any) -> tuple[Any, Any]:
    both = tuple(given) if isinstance(given, (list, tuple)) else (given, given)
    if len(both) != 2:
        raise ValueError(f"{name} must be one value or two, not {given}")
    return both[0], both[1]


def pair(name: str, given: Sizes, least: int = 1) -> Pair:
    both = _two(name, given)
    for n in both:
        if not hasattr(n, "__index__") or n < least:
            raise ValueError(f"{name} must be whole and at least {least}, not {given}")
    return int(both[0]), int(both[1])


def _axis(size: int, kernel: int, stride: int, dilation: int, pad: str | Sizes, rounding: str) -> Axis:
    extent = (kernel - 1) * dilation + 1
    if pad == "same":
        total = max((size - 1) // stride * stride + extent - size, 0)
        before, after = total // 2, total - total // 2
    elif pad == "valid":
        before = after = 0
    elif isinstance(pad, str):
        raise ValueError(f"pad must be 'valid', 'same' or numbers, not {pad!r}")
    else:
        before, after = pair("pad", pad, least=0)
    room = before + size + after - extent
    if room < 0:
        raise ValueError(f"a kernel that spans {extent} is larger than the padded input of {room + extent}")
    count = (room if rounding == "floor" else room + stride - 1) // stride + 1
    if rounding == "ceil" and count > 1 and (count - 1) * stride >= before + size:
        count -= 1
    return Axis(size, kernel, stride, dilation, before, after, count)


def sliding(
    size: Sizes, kernel: Sizes, stride: Sizes, pad: Padding, dilation: Sizes = 1, rounding: str = "floor"
) -> Window:
    """The windows over an image. "cover_all" adds a last, partial one; "ceil" only if it starts inside."""
    if rounding not in ROUNDINGS:
        raise ValueError(f"rounding must be one of {', '.join(ROUNDINGS)}, not {rounding!r}")
    per_axis = zip(
        pair("the image's size", size),
        pair("the kernel's size", kernel),
        pair("stride", stride),
        pair("dilation", dilation),
        _two("pad", pad),
    )
    rows, columns = (_axis(*geometry, rounding) for geometry in per_axis)
    return rows, columns


def _transposed_axis(count: int, kernel: int, stride: int, dilation: int, pad: Sizes, extra: int) -> Axis:
    before, after = pair("pad", pad, least=0)
    if extra >= max(stride, dilation):
        raise ValueError(f"output_padding {extra} must be below stride {stride} or dilation {dilation}")
    size = (count - 1) * stride + (kernel - 1) * dilation + 1 + extra - before - after
    if size < 1:
        raise ValueError(f"a padding of {before} and {after} leaves no output")
    return Axis(size, kernel, stride, dilation, before, after, count)


def transposed(
    count: Sizes, kernel: Sizes, stride: Sizes, pad: Padding, dilation: Sizes, output_padding: Sizes
) -> Window:
    """The geometry that has `count` windows, over the image that a transposed convolution makes."""
    per_axis = zip(
        pair("the image's size", count),
        pair("the kernel's size", kernel),
        pair("stride", stride),
        pair("dilation", dilation),
        _two("pad", pad),
        pair("output_padding", output_padding, least=0),
    )
    rows, columns = (_transposed_axis(*geometry) for geometry in per_axis)
    return rows, columns
