"""Views over memory that the caller owns. Nothing here copies."""

import math
from collections.abc import Mapping
from dataclasses import dataclass

from opconform.kernels.arrays import Array, Shape, check_axes, check_shape

# Named shapes, stored one after the other in a flat buffer.
Layout = Mapping[str, Shape]
Views = Mapping[str, Array]


def size_of(layout: Layout) -> int:
    return sum(math.prod(shape) for shape in layout.values())


def view_as(what: str, buffer: Array, shape: Shape) -> Array:
    """A buffer of exactly the right size, flat or of any shape, as an array of `shape`."""
    if buffer.size != math.prod(shape):
        raise ValueError(f"the {what} buffer has {buffer.size} elements, but needs {math.prod(shape)}")
    if buffer.shape == shape:
        return buffer
    if buffer.ndim != 1 and not buffer.flags.c_contiguous:
        raise ValueError(
            f"the {what} buffer of shape {buffer.shape} is not contiguous: a view of {shape} would copy"
        )
    return buffer.reshape(shape)


def lay_out(what: str, buffer: Array, layout: Layout) -> dict[str, Array]:
    flat = view_as(what, buffer, (size_of(layout),))
    views, start = {}, 0
    for name, shape in layout.items():
        views[name] = flat[start : start + math.prod(shape)].reshape(shape)
        start += math.prod(shape)
    return views


def check_views(what: str, views: Views, layout: Layout) -> None:
    if views.keys() != layout.keys():
        raise ValueError(f"the {what} must be {', '.join(layout)}, not {', '.join(views)}")
    for name, shape in layout.items():
        check_shape(f"{name} of the {what}", views[name], shape)


@dataclass(frozen=True)
class Layer:
    """The sizes of a layer's four kinds of buffer, and the views over them."""

    inputs: int
    outputs: int

    def parameter_layout(self) -> Layout:
        raise NotImplementedError

    def state_layout(self, time: int, batch: int) -> Layout:
        raise NotImplementedError

    def parameter_size(self) -> int:
        return size_of(self.parameter_layout())

    def state_size(self, time: int = 1, batch: int = 1) -> int:
        return size_of(self.state_layout(time, batch))

    def input_size(self, time: int = 1, batch: int = 1) -> int:
        return time * batch * self.inputs

    def output_size(self, time: int = 1, batch: int = 1) -> int:
        return time * batch * self.outputs

    def parameter_views(self, buffer: Array) -> dict[str, Array]:
        return lay_out("parameter", buffer, self.parameter_layout())

    def state_views(self, buffer: Array, time: int = 1, batch: int = 1) -> dict[str, Array]:
        if buffer.dtype.name not in ("float32", "float64"):
            raise ValueError(f"a layer computes in its state's dtype: float32 or float64, not {buffer.dtype}")
        return lay_out("state", buffer, self.state_layout(time, batch))

    def input_view(self, buffer: Array, time: int = 1, batch: int = 1) -> Array:
        return view_as("input", buffer, (time, batch, self.inputs))

    def output_view(self, buffer: Array, time: int = 1, batch: int = 1) -> Array:
        return view_as("output", buffer, (time, batch, self.outputs))

    def check(self, parameters: list[Views], states: list[Views], xs: list[Array], y: Array) -> None:
        """Refuse views that were made for another layer, or for another time or batch than xs[0]."""
        check_axes("the input", xs[0], "time", "batch", "feature")
        time, batch, _ = xs[0].shape
        for views in parameters:
            check_views("parameters", views, self.parameter_layout())
        for views in states:
            check_views("state", views, self.state_layout(time, batch))
        for x in xs:
            check_shape("the input", x, (time, batch, self.inputs))
        check_shape("the output", y, (time, batch, self.outputs))
