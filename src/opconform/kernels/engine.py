"""The loops that the array API cannot express, and the choice of who runs them: NumPy or CUDA."""

from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Protocol

import numpy as np

from opconform.kernels import cpu
from opconform.kernels.arrays import Array, module_of
from opconform.kernels.cuda.gpu import GPU
from opconform.kernels.lstm_state import LstmState
from opconform.kernels.nonlinearity import CellActivations
from opconform.kernels.windows import Window


class Engine(Hashable, Protocol):
    """Arrays are float32 or float64, with any strides. Callers have checked shapes and indices.

    An image is (batch, channel, row, column), and its patches are
    (batch, channel, kernel row, kernel column, window row, window column).
    """

    @property
    def scratch_bytes(self) -> int:
        """How many bytes of patches and products a convolution may hold at a time."""

    @property
    def shifts_products(self) -> bool:
        """Whether less copying is worth more calls: see tiling.py."""

    def im2col(self, image: Array, window: Window) -> Array:
        """The patches, with zeros for padding. They may be a read-only view of the image."""

    def col2im(self, patches: Array, window: Window) -> Array: ...

    def add_patches(self, image: Array, patches: Array, window: Window) -> None:
        """image += col2im(patches)"""

    def window_sum(self, image: Array, window: Window) -> Array: ...

    def max_pool(self, image: Array, window: Window) -> tuple[Array, Array]:
        """Each window's first maximum or NaN, and the number of the tap that holds it."""

    def pick_taps(self, image: Array, taps: Array, window: Window) -> Array: ...

    def place_taps(self, pooled: Array, taps: Array, window: Window) -> Array: ...

    def take_rows(self, matrix: Array, rows: Array) -> Array: ...

    def add_rows(self, matrix: Array, rows: Array, height: int) -> Array: ...

    def lstm_steps(
        self, state: LstmState, w_h: Array, peepholes: Array | None, activations: CellActivations
    ) -> None:
        """Every step: one product with w_h and one fused cell. It overwrites all but the initial state."""


_for_numpy: ContextVar[Engine] = ContextVar("engine", default=cpu)


def engine_for(a: Array) -> Engine:
    return _for_numpy.get() if module_of(a) is np else GPU


@contextmanager
def using(engine: Engine) -> Iterator[None]:
    """Give NumPy arrays to another engine, such as the CUDA source built for the host."""
    token = _for_numpy.set(engine)
    try:
        yield
    finally:
        _for_numpy.reset(token)
