"""What an LSTM's forward pass leaves for its derivatives."""

from typing import NamedTuple

from opconform.kernels.arrays import Array


class LstmState(NamedTuple):
    """Each is (time, batch, ...). Slice 0 of `h` and `c` is the initial state, which makes them longer."""

    h: Array
    c: Array
    # Before the steps, the input's share of each gate's sum.
    gates: Array
    # The output activation of c.
    squashed: Array


def by_gate(z: Array) -> Array:
    """A view of (..., batch, 4 · cell) as (..., 4, batch, cell), in the order i, f, g, o."""
    return z.reshape(*z.shape[:-1], 4, z.shape[-1] // 4).swapaxes(-3, -2)
