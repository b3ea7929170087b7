"""What a row is about: its check, and the variant of that check. Workers import this too."""

from __future__ import annotations

from dataclasses import dataclass
from enum import Enum
from typing import Any


class Word(str, Enum):
    """Prints and compares as its text, which is what files and adapters see."""

    __str__ = str.__str__
    __repr__ = str.__repr__

    def __reduce_ex__(self, protocol: Any) -> Any:
        # The default differs between versions of Python.
        return type(self), (self.value,)


class Check(Word):
    FORWARD = "forward"
    BACKWARD = "backward"
    DOUBLE_BACKWARD = "double_backward"
    JVP = "jvp"
    IDENTITY = "identity"
    INVALID = "invalid"

    @property
    def quantity(self) -> Quantity:
        """Identities and invalid calls are made of forward calls."""
        return _QUANTITIES.get(self, Quantity.FORWARD)


class Quantity(Word):
    """What one call computes. An adapter has a method of each name."""

    FORWARD = Check.FORWARD.value
    BACKWARD = Check.BACKWARD.value
    DOUBLE_BACKWARD = Check.DOUBLE_BACKWARD.value
    JVP = Check.JVP.value
    FORWARD_OVER_FORWARD = "forward_over_forward"

    @property
    def check(self) -> Check:
        return Check.JVP if self is Quantity.FORWARD_OVER_FORWARD else Check(self)

    @property
    def order(self) -> int:
        """How often the oracle differentiates for it. J v is the derivative of the gradient in gy."""
        return 0 if self is Quantity.FORWARD else 1 if self is Quantity.BACKWARD else 2

    @property
    def reads_gy(self) -> bool:
        return self in (Quantity.BACKWARD, Quantity.DOUBLE_BACKWARD)

    @property
    def reads_tangents(self) -> bool:
        return self.order == 2


_QUANTITIES: dict[str, Quantity] = {quantity.value: quantity for quantity in Quantity}
CHECKS = tuple(Check)
# Those that compare tensors with the oracle's.
VALUE_CHECKS = tuple(check for check in Check if check in _QUANTITIES)


@dataclass(frozen=True)
class Route:
    """One of an adapter's ways to a check. Beside those below, an adapter may name its own."""

    name: str = ""


MAIN = Route()
# Backward adds to what the gradient buffers hold.
ACCUMULATE = Route("accumulate")
FORWARD_OVER_FORWARD = Route(Quantity.FORWARD_OVER_FORWARD.value)
# A converter bakes every input but the first into its graph.
CONSTANT_WEIGHTS = Route("constant_weights")

# The other ways to call an op, which a backend or binding asks for by name. Each has one or two routes.
FORMS = {
    "in_place": ("in_place", "in_place_view"),
    "out": ("out", "out_strided"),
    "vmap": ("vmap", "vmap_first"),
    "batched": ("batched",),
    "reverse_over_forward": ("reverse_over_forward",),
}
# How many float inputs these routes need.
BATCHED = {"vmap": 1, "vmap_first": 2}
FORM_OF = {Route(route): form for form, routes in FORMS.items() for route in routes}


@dataclass(frozen=True)
class Variant:
    """What tells apart the rows of one case and check."""

    # Empty for the main binding.
    binding: str = ""
    route: Route = MAIN
    # The one input that is differentiated.
    only: str = ""
    # After a call with other values in the same memory.
    second_call: bool = False
    # Of the identity, or of the invalid call.
    name: str = ""

    @property
    def parts(self) -> list[str]:
        """As known deviations and gaps name them."""
        only = self.only and f"only:{self.only}"
        named = self.binding, self.route.name, only, "second_call" * self.second_call, self.name
        return [part for part in named if part]

    def __str__(self) -> str:
        return "+".join(self.parts)

    @staticmethod
    def parts_in(text: str) -> list[str]:
        """Of a variant that was read from a results file."""
        return text.split("+") if text else []


class Symptom(Word):
    """How a row fails."""

    VALUE = "value"
    NON_FINITE = "non_finite"
    SHAPE = "shape"
    DTYPE = "dtype"
    CHANGED = "changed"
    EXCEPTION = "exception"
    ACCEPTED = "accepted"
    CRASH = "crash"


class Cause(Word):
    """The likely causes that say when a kernel fails. The others say how, and are plain text."""

    STRIDED = "only when strided"
    EARLIER_CALL = "only after an earlier call"
    OVERFLOW = "overflow"
    OUT_OF_RANGE = "overflow or underflow"


class Rule(Word):
    """Which limit wrong values break."""

    ELEMENT = "element"
    KINK = "kink"
    GAIN = "gain"
    SCATTER = "scatter"
