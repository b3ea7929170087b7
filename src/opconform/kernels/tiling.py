"""How a convolution becomes matrix products, one for each tile of the output and each group:

    products (shift · filter, position) = weights (shift · filter, tap) @ patches (tap, position)

A position is an image, a row and a column, so a tile is one product however many images it has. In plain
im2col there is one shift, and the products are the output. A *shifted* plan unfolds only the kernel's rows.
Each kernel column then has products of its own, and the output is their sum, each moved sideways by its
column's offset. That is the same arithmetic on a fraction of the patches.
"""

import functools
import itertools
import math
from collections.abc import Iterator
from dataclasses import dataclass, replace

from opconform.kernels.arrays import Array, Shape, module_of
from opconform.kernels.engine import engine_for
from opconform.kernels.windows import SINGLE_ROW, Window

# A shifted plan reorders the weights. With fewer positions for each filter, that costs more than it saves.
_POSITIONS_A_FILTER = 8


@dataclass(frozen=True)
class Tile:
    image: tuple[slice, ...]  # What it covers of the image,
    output: tuple[slice, ...]  # and of the output.
    window: Window  # What is unfolded.
    positions: Shape  # (image, row, column)


@dataclass(frozen=True)
class Plan:
    """A convolution of an image (batch, channel, ...) with weights (filter, channel / groups, kh, kw)."""

    window: Window
    groups: int
    weights: Shape
    shifts: int = 1

    @property
    def channels(self) -> int:
        return self.groups * self.weights[1]

    @functools.cached_property
    def sizes(self) -> Shape:
        """(group, shift, filter, tap)"""
        taps = math.prod(self.weights[1:]) // self.shifts
        return self.groups, self.shifts, self.weights[0] // self.groups, taps

    def fastest(self, images: Array, w: Array = None) -> "Plan":
        """Shifted, where that applies and pays.

        It has other zeros than the padding's, and 0 · ∞ is not 0, so what meets them must be finite.
        """
        if not engine_for(images).shifts_products:
            return self
        rows, columns = self.window
        shifted = replace(self, shifts=columns.kernel)
        _, _, filters, taps = shifted.sizes
        applies = (
            columns.stride == 1 < columns.kernel
            and columns.count == columns.size <= shifted._positions_a_tile(images)
            and columns.before % columns.dilation == 0
        )
        pays = filters <= min(taps, len(images) * rows.count * columns.count // _POSITIONS_A_FILTER)
        return shifted if applies and pays and (w is None or module_of(w).isfinite(w).all()) else self

    def tiles(self, images: Array) -> list[Tile]:
        """Whole images, whole rows or parts of a row: as many as the engine's scratch memory holds."""
        return _tiles(self, len(images), self._positions_a_tile(images))

    def _positions_a_tile(self, like: Array) -> int:
        groups, shifts, filters, taps = self.sizes
        position_bytes = groups * (taps + shifts * filters) * like.itemsize
        return max(engine_for(like).scratch_bytes // max(position_bytes, 1), 1)

    def _by_group(self, a: Array, rows: int, columns: int) -> Array:
        # CuPy copies a transposed operand of a batched product, but not of a single one.
        return a.reshape((rows, columns) if self.groups == 1 else (self.groups, rows, columns))

    def matrices(self, w: Array) -> Array:
        groups, shifts, filters, taps = self.sizes
        by_shift = w.reshape(groups, filters, taps, shifts).transpose(0, 3, 1, 2)
        return self._by_group(by_shift, shifts * filters, taps)

    def weights_of(self, matrices: Array) -> Array:
        return matrices.reshape(self.sizes).transpose(0, 2, 3, 1).reshape(self.weights)

    def patches(self, x: Array, tile: Tile) -> Array:
        patches = engine_for(x).im2col(x[tile.image], tile.window).transpose(1, 2, 3, 0, 4, 5)
        return self._by_group(patches, self.sizes[3], math.prod(tile.positions))

    def add_patches(self, x: Array, patches: Array, tile: Tile) -> None:
        """The adjoint of `patches`."""
        rows, columns = tile.window
        patches = patches.reshape(self.channels, rows.kernel, columns.kernel, *tile.positions)
        engine_for(x).add_patches(x[tile.image], patches.transpose(3, 0, 1, 2, 4, 5), tile.window)

    def output(self, products: Array, tile: Tile) -> Array:
        """The tile of y, made in the products' memory."""
        if self.shifts > 1:
            terms = products.reshape(*self.sizes[:3], *tile.positions)
            for sums, moved, wrapped in self._moves(terms):
                wrapped[...] = 0
                sums += moved
            products = terms[:, self._centre]
        return products.reshape(self.weights[0], *tile.positions).swapaxes(0, 1)

    def output_adjoint(self, y: Array, tile: Tile) -> Array:
        groups, shifts, filters, _ = self.sizes
        terms = part = y[tile.output].swapaxes(0, 1)
        if shifts > 1:
            terms = module_of(y).empty((groups, shifts, filters, *tile.positions), y.dtype)
            terms[:, self._centre] = part.reshape(groups, filters, *tile.positions)
            for sums, moved, wrapped in self._moves(terms):
                moved[...] = sums
                wrapped[...] = 0
        return self._by_group(terms, shifts * filters, math.prod(tile.positions))

    @property
    def _centre(self) -> int:
        """The kernel column that reads the output's own column."""
        return self.window[1].before // self.window[1].dilation

    def _moves(self, terms: Array) -> Iterator[tuple[Array, Array, Array]]:
        """For each other shift: the centre's terms, its own moved onto them, and those that leave their row.

        The rows are moved end to end, since one long loop is several times faster than one for each row.
        """
        flat, centre = terms.reshape(self.groups, self.shifts, -1), self._centre
        for shift in range(self.shifts):
            offset = (shift - centre) * self.window[1].dilation
            if offset > 0:
                yield flat[:, centre, :-offset], flat[:, shift, offset:], terms[:, shift, ..., :offset]
            elif offset < 0:
                yield flat[:, centre, -offset:], flat[:, shift, :offset], terms[:, shift, ..., offset:]


@functools.lru_cache(maxsize=32)
def _tiles(plan: Plan, batch: int, positions: int) -> list[Tile]:
    rows, columns = plan.window
    if plan.shifts > 1:
        columns = replace(SINGLE_ROW, size=columns.size, count=columns.size)
    images = max(positions // (rows.count * columns.count), 1)
    parts = itertools.product(
        range(0, batch, images), rows.parts(max(positions // columns.count, 1)), columns.parts(positions)
    )
    return [
        Tile(
            (slice(start, start + images), slice(None), image_rows, image_columns),
            (slice(start, start + images), slice(None), down, across),
            (part_rows, part_columns),
            (min(images, batch - start), part_rows.count, part_columns.count),
        )
        for start, (down, image_rows, part_rows), (across, image_columns, part_columns) in parts
    ]
