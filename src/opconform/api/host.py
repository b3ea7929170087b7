"""What a check in the caller's process needs of a framework, beyond its adapter.

Each framework's answers are in `adapters/<framework>/in_process.py`.
"""

import contextlib
import functools
import sys
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from opconform.api.errors import WrongCall
from opconform.errors import InputError
from opconform.files import shipped
from opconform.spec.backend import load_backend
from opconform.worker.adapter import Adapter
from opconform.worker.serve import adapter_class

# Each framework's class of tensors. NumPy is last, since its arrays may stand beside another's as constants.
_TENSORS = {"torch": "Tensor", "jax": "Array", "numpy": "ndarray"}

# A container's contents by key, and the function that makes its like from other contents.
Opened = tuple[Mapping[Any, Any], Callable[[list[Any]], Any]]


@dataclass(frozen=True)
class Held:
    """A module's parameter or buffer."""

    name: str
    tensor: Any
    is_buffer: bool
    # Makes the module use another tensor.
    put: Callable[[Any], None]


class Host(Adapter):
    """Its option `example` is the list of the example's tensors. It changes no global setting by itself."""

    why_no_variable = "no argument is a float tensor"

    def is_tensor(self, value: Any) -> bool:
        raise NotImplementedError

    def is_input(self, value: Any) -> bool:
        """Whether an argument is a tensor that cases replace. Any other passes through."""
        return self.is_tensor(value)

    def dtype_of(self, tensor: Any) -> str:
        return str(tensor.dtype)

    def strides_of(self, tensor: Any) -> tuple[int, tuple[int, ...]] | None:
        """The offset and the strides, in elements; None if the framework has none."""
        return None

    def is_variable(self, tensor: Any) -> bool:
        """Whether a float tensor is to be differentiated."""
        return True

    def as_variable(self, tensor: Any) -> Any:
        return tensor

    def opened(self, value: Any) -> Opened | None:
        """For a container of the framework's own."""
        return None

    def held_by(self, value: Any) -> list[Held]:
        return []

    def signed(self, function: Callable[..., Any]) -> Callable[..., Any]:
        """The function that has a callable's signature and name."""
        return function

    def reached(self, outputs: Sequence[Any], tensors: Mapping[str, Any]) -> list[str]:
        """Which of `tensors` the outputs were computed from, as far as the framework can tell."""
        return []

    def natively(self, function: Callable[..., Any], tensors: Sequence[Any]) -> Any:
        """Calls a reference, and raises if it reads a tensor with NumPy."""
        return function(*tensors)

    def borrowed(self, dtypes: Collection[str]) -> contextlib.AbstractContextManager[Any]:
        """Sets the framework up to be judged in these dtypes, and afterwards puts its state back."""
        return contextlib.nullcontext()


def host_of(values: Iterable[Any]) -> tuple[str, Host] | None:
    """The framework whose tensors are among the values. One that is not imported has none."""
    values = list(values)
    for name, kind in _TENSORS.items():
        tensor_class = getattr(sys.modules.get(name), kind, ())
        if tensors := [value for value in values if isinstance(value, tensor_class)]:
            try:
                return name, _host_class(name)({"shares_process": True, "example": tensors})
            except InputError as error:
                raise WrongCall(*error.problems) from None
    return None


@functools.cache
def _host_class(name: str) -> Any:
    folder = shipped("adapters") / name
    # An adapter imports the modules beside it.
    sys.path.insert(0, str(folder))
    try:
        return adapter_class([*map(str, load_backend(name).adapters), str(folder / "in_process.py")])
    finally:
        sys.path.remove(str(folder))
