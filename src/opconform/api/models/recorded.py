"""One run of a model, as its calls. `adapters/torch/torch_models` makes the record."""

import contextlib
import enum
import functools
import importlib
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from types import ModuleType
from typing import Any, Protocol

from opconform.api.host import Host
from opconform.files import shipped
from opconform.lowering import tracer_module

FRAMEWORK = "torch"


class Kind(enum.Enum):
    OP = enum.auto()
    # An op from outside the framework. Only its own code says what it should compute.
    CUSTOM_OP = enum.auto()
    # A function with a backward of its own. The ops of its forward pass are calls too.
    FUNCTION = enum.auto()


@dataclass(frozen=True)
class Replay:
    """A call, ready to be made again. Both functions take `args` and `kwargs`, and give a tuple."""

    kernel: Callable[..., Any]
    reference: Callable[..., Any]
    # Their tensors have the recorded values and strides, and are only ever read.
    args: tuple[Any, ...]
    kwargs: dict[str, Any]
    # Those of the tensors that the call overwrites.
    written: Sequence[Any]
    # The dtype of each result.
    results: Sequence[str]
    # Makes tensors on the device that is to be judged.
    host: Host


class Recorded(Protocol):
    kind: Kind
    # The op's name as the framework spells it.
    label: str
    # The op with its arguments.
    text: str
    module: str
    source: str
    # How often the model made it, with these very values.
    times: int
    # Of all its tensors, and of those inside a function.
    dtypes: set[str]
    is_differentiable: bool
    # Why it cannot be judged, if that is known beforehand.
    obstacle: str

    @property
    def op(self) -> str:
        """Its name in a case id."""

    @property
    def is_derivative(self) -> bool:
        """Whether the op exists only as another's derivative, as gelu_backward does."""


class Run(Protocol):
    name: str
    calls: Sequence[Recorded]
    # On what the rows do not show.
    notices: list[str]
    # Where the calls are judged, and with which compiler if any.
    device: str
    compiler: str
    host: Host

    def replay(self, call: Recorded) -> Replay: ...

    def replaying(self) -> contextlib.AbstractContextManager[Any]:
        """The framework's settings for all replays."""

    def parts(self, replayed: Callable[[], Any]) -> Sequence[Recorded]:
        """The calls that a kernel and its derivatives make in turn, while `replayed` runs them."""


@functools.cache
def recorder() -> ModuleType:
    """Its function `record` gives a Run."""
    tracer_module(FRAMEWORK)
    folder = str(shipped("adapters") / FRAMEWORK)
    sys.path.insert(0, folder)
    try:
        return importlib.import_module(f"{FRAMEWORK}_models")
    finally:
        sys.path.remove(folder)
