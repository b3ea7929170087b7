"""The CUDA engine: allocates results, packs arguments and sizes the grid, alike for a GPU and the host."""

import functools
import math
import re
import struct
from collections.abc import Sequence
from dataclasses import dataclass
from importlib import resources
from typing import Any, Protocol

import numpy as np

from opconform.kernels.arrays import Array, Shape, module_of
from opconform.kernels.lstm_state import LstmState, by_gate
from opconform.kernels.nonlinearity import NAMES, CellActivations
from opconform.kernels.windows import Window

THREADS = 256
C_TYPES = {"float32": "float", "float64": "double"}
# dtype.name is worked out at every use, and takes as long as a launch.
_DTYPE_NAMES = {np.dtype(name): name for name in C_TYPES}
_INT_MAX = 2**31 - 1


def packaged(name: str) -> str:
    return resources.files(__package__).joinpath(name).read_text()


def source(dtype: str) -> str:
    files = ("common.cu", "windows.cu", "rows.cu", "lstm.cu")
    return "\n".join([f"typedef {C_TYPES[dtype]} real;", *map(packaged, files)])


def kernel_names() -> list[str]:
    return re.findall(r"__global__ void (\w+)", source("float32"))


class Device(Protocol):
    max_blocks: int

    def address(self, a: Array) -> int: ...

    def by_value(self, raw: bytes) -> Any:
        """An argument that gives a kernel these bytes."""

    def launch(self, kernel: str, dtype: str, blocks: int, arguments: Sequence[Any]) -> None:
        """Run `blocks` blocks of THREADS threads."""


def _window(window: Window, channels: int) -> bytes:
    if max(channels, *[axis.before + axis.size + axis.reach + axis.stride for axis in window]) > _INT_MAX:
        raise ValueError(f"the CUDA kernels take at most {_INT_MAX} elements along a padded axis")
    fields = [n for a in window for n in (a.size, a.kernel, a.stride, a.dilation, a.before, a.count)]
    return struct.pack("13i", *fields, channels)


@functools.cache
def _activations(cell: CellActivations) -> bytes:
    each = cell.gate, cell.candidate, cell.output
    return b"".join(struct.pack("qd", NAMES.index(f.name), f.slope) for f in each)


def _empty(like: Array, shape: Shape, dtype: Any = None) -> Array:
    return module_of(like).empty(shape, dtype or like.dtype)


def _pooled(image: Array, window: Window, dtype: Any = None) -> Array:
    return _empty(image, (*image.shape[:2], window[0].count, window[1].count), dtype)


def _image(like: Array, window: Window) -> Array:
    return _empty(like, (*like.shape[:2], window[0].size, window[1].size))


@dataclass(frozen=True)
class CudaEngine:
    """engine.Engine says what each method does."""

    device: Device
    scratch_bytes: int
    shifts_products = False

    def _pack(self, argument: Array | bytes | int | float | None, like: Array) -> bytes:
        match argument:
            case bytes():
                return argument
            case int():
                return struct.pack("q", argument)
            case float():
                return struct.pack("d", argument)
            case None:
                return struct.pack("Q6q", *[0] * 7)
        # A kernel would read an array of another type, or from another memory, without complaint.
        if argument.dtype not in (like.dtype, np.int64) or module_of(argument) is not module_of(like):
            raise TypeError(f"expected a {module_of(like).__name__} array of {like.dtype}: {argument!r}")
        strides = [stride // argument.itemsize for stride in argument.strides]
        return struct.pack("Q6q", self.device.address(argument), *strides, *[0] * (6 - len(strides)))

    def _packed(self, like: Array, *arguments: Any) -> list[Any]:
        return [self.device.by_value(self._pack(argument, like)) for argument in arguments]

    def _launch(self, kernel: str, like: Array, threads: int, packed: Sequence[Any]) -> None:
        blocks = min(math.ceil(threads / THREADS), self.device.max_blocks)
        self.device.launch(kernel, _DTYPE_NAMES[like.dtype], blocks, packed)

    def _run(self, kernel: str, like: Array, threads: int, *arguments: Any) -> None:
        if threads:
            self._launch(kernel, like, threads, self._packed(like, threads, *arguments))

    def _over(self, kernel: str, result: Array, window: Window, *inputs: Array) -> Array:
        """Run a window kernel with one thread for each element of its result."""
        self._run(kernel, result, result.size, _window(window, result.shape[1]), *inputs, result)
        return result

    def im2col(self, image: Array, window: Window) -> Array:
        (n, c, _, _), (rows, columns) = image.shape, window
        # In memory the taps come first, so that the patches of a whole batch are one matrix.
        by_tap = _empty(image, (c, rows.kernel, columns.kernel, n, rows.count, columns.count))
        patches = by_tap.transpose(3, 0, 1, 2, 4, 5)
        self._run("im2col", image, n * c * rows.count * columns.count, _window(window, c), image, patches)
        return patches

    def col2im(self, patches: Array, window: Window) -> Array:
        return self._over("col2im", _image(patches, window), window, patches)

    def add_patches(self, image: Array, patches: Array, window: Window) -> None:
        image += self.col2im(patches, window)

    def window_sum(self, image: Array, window: Window) -> Array:
        return self._over("window_sum", _pooled(image, window), window, image)

    def max_pool(self, image: Array, window: Window) -> tuple[Array, Array]:
        pooled, taps = _pooled(image, window), _pooled(image, window, np.int64)
        self._run(
            "max_pool", image, taps.size, _window(window, taps.shape[1]), image, -math.inf, pooled, taps
        )
        return pooled, taps

    def pick_taps(self, image: Array, taps: Array, window: Window) -> Array:
        return self._over("pick_taps", _pooled(image, window), window, image, taps)

    def place_taps(self, pooled: Array, taps: Array, window: Window) -> Array:
        return self._over("place_taps", _image(pooled, window), window, pooled, taps)

    def take_rows(self, matrix: Array, rows: Array) -> Array:
        width = matrix.shape[1]
        picked = _empty(matrix, (len(rows), width))
        self._run("take_rows", matrix, picked.size, width, matrix, module_of(matrix).asarray(rows), picked)
        return picked

    def add_rows(self, matrix: Array, rows: Array, height: int) -> Array:
        # Sorting gives each sum one thread and one order, where atomic additions would have neither.
        order = np.argsort(rows, kind="stable")
        starts = np.searchsorted(rows[order], np.arange(height + 1))
        xp, width = module_of(matrix), matrix.shape[1]
        sums = _empty(matrix, (height, width))
        self._run("add_rows", matrix, sums.size, width, matrix, xp.asarray(order), xp.asarray(starts), sums)
        return sums

    def lstm_steps(
        self, state: LstmState, w_h: Array, peepholes: Array | None, activations: CellActivations
    ) -> None:
        xp, (_, batch, cells) = module_of(w_h), state.h.shape
        weights, from_h = xp.ascontiguousarray(w_h).T, _empty(w_h, (batch, 4 * cells))
        arrays = by_gate(from_h), peepholes, state.h, state.c, by_gate(state.gates), state.squashed
        # Packing costs more than a launch, so the steps share all but their number.
        shared = self._packed(w_h, batch * cells, cells, _activations(activations), *arrays)
        for t in range(len(state.gates) if from_h.size else 0):
            state.h[t].dot(weights, from_h)
            self._launch("lstm_cell", w_h, batch * cells, shared + self._packed(w_h, t))
