"""The steps that the tracer adds for tensors that share memory, and for those cut from the gradient."""

from dataclasses import dataclass

import numpy

from opconform.definition import ref
from opconform.definition.mended import NP as np
from opconform.definition.primitives import detach
from opconform.lowering.formulas import placed
from opconform.lowering.graph import Array, Rule


@dataclass(frozen=True)
class Geometry:
    """Where a tensor's elements lie in its memory."""

    shape: tuple[int, ...]
    strides: tuple[int, ...]
    offset: int

    def addresses(self) -> Array:
        steps = numpy.ix_(*(numpy.arange(n) * stride for n, stride in zip(self.shape, self.strides)))
        return numpy.asarray(sum(steps, self.offset))

    def positions_of(self, view: "Geometry") -> Array:
        """The flat position in this tensor of each element of `view`."""
        own = self.addresses()
        table = numpy.full(numpy.max(own, initial=0) + 1, own.size)
        table[own.ravel()] = numpy.arange(own.size)
        return numpy.asarray(table[view.addresses()])


def _overwritten(old: Array, new: Array) -> Array:
    """The values of `new` with the derivatives of `old`, as after a write that autograd did not see."""
    return detach(new) + np.where(np.isfinite(old), old - detach(old), 0.0)


RULES: dict[str, Rule] = {
    "read_view": lambda x, whole, view: x if view == whole else ref.gather(x, whole.positions_of(view)),
    "write_view": lambda x, whole, view, new: placed(x, whole.positions_of(view), new),
    "overwritten": _overwritten,
    "detached": detach,
    "same": lambda x: x,
}
