"""What the harness asks of a backend, and what it can get back."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any, Mapping, Sequence, Union

from opconform.checks import MAIN, Check, Quantity, Route, Word


@dataclass(frozen=True)
class Setup:
    """The first message to a worker."""

    # From the root down.
    adapters: Sequence[str]
    options: Mapping[str, Any]
    imports: Sequence[str]
    folders: Sequence[str]


@dataclass(frozen=True)
class Abilities:
    """The answer of a backend that has started."""

    # The framework's own comes first.
    versions: dict[str, str]
    device: str
    routes: Mapping[Check, Sequence[Route]]
    subsets: bool
    forms: Mapping[Check, Sequence[Route]] = field(default_factory=dict)

    @property
    def version(self) -> str:
        return next(iter(self.versions.values()))


@dataclass(frozen=True)
class NotStarted:
    reason: str
    remedy: str = ""
    # The module that could not be imported.
    missing: str | None = None


@dataclass(frozen=True)
class Values:
    """The arrays of one call. Floats are float64 here, whatever dtype they stand for."""

    arrays: Mapping[str, Any]
    # One for each output; None for an integer one.
    gy: Sequence[Any] = ()
    tangents: Mapping[str, Any] = field(default_factory=dict)
    second_tangents: Mapping[str, Any] = field(default_factory=dict)


class Measure(Word):
    NOTHING = "nothing"
    TIME = "time"
    TIME_AND_MEMORY = "time and memory"


@dataclass(frozen=True)
class Request:
    # Check to (text, file, line).
    code: Mapping[str, tuple[str, str, int]]
    # Params and `let` values, and None for each absent input.
    settings: Mapping[str, Any]
    values: Values
    dtype: str
    dtypes: Mapping[str, str]
    variables: list[str]
    aliases: Mapping[str, str]
    layout: str = "c"
    gy_layout: str = "c"
    quantity: Quantity = Quantity.FORWARD
    route: Route = MAIN
    # Name to (shape, dtype) of each result, if the binding writes into the harness's buffers.
    buffers: Mapping[str, tuple[tuple[int, ...], str]] = field(default_factory=dict)
    # For a call on the same memory before this one.
    earlier: Values | None = None
    measure: Measure = Measure.NOTHING
    # Of each output, where that need not be `dtype`.
    gy_dtypes: Sequence[str] = ()
    # Under the layout `given`: the offset and the strides of each input, in elements.
    strides: Mapping[str, tuple[int, tuple[int, ...]]] = field(default_factory=dict)
    # The inputs that the kernel may overwrite, and "gy" for the upstream gradients.
    mutates: Sequence[str] = ()


@dataclass(frozen=True)
class Result:
    values: Any
    dtype: str


@dataclass(frozen=True)
class Computed:
    # None stands for a derivative that the framework left out.
    results: Sequence[Result | None]
    # The arguments that the call altered.
    changed: Sequence[str] = ()
    # Whether every strided array reached the kernel as it was; None if there was none.
    layout_reached: bool | None = None
    # Spent inside the framework.
    seconds: float = 0.0
    # Of each timed call, and the bytes that one takes.
    times: Sequence[float] = ()
    memory: int | None = None


@dataclass(frozen=True)
class Raised:
    # The exception's class, and 'TypeName: message'.
    kind: str
    text: str
    place: str
    # As Python prints it, without the harness's own frames, the heading and `text`.
    traceback: str = ""


@dataclass(frozen=True)
class Declined:
    """The adapter knows that it cannot do this."""

    reason: str


@dataclass(frozen=True)
class BadBinding:
    """The binding's text is at fault, and not the framework."""

    problem: str


@dataclass(frozen=True)
class Crashed:
    """The harness's own account of a worker that gave no reply."""

    account: str
    timed_out: bool = False


Reply = Union[Computed, Raised, Declined, BadBinding, Crashed]
