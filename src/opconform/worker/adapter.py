"""What an adapter implements: it knows a framework's tensors and derivatives, and no op."""

from __future__ import annotations

import functools
import hashlib
import importlib
import inspect
from dataclasses import dataclass, field, replace
from typing import Any, Callable, ClassVar, Mapping, Sequence

from opconform.worker import protocol, snippets
from opconform.worker.layouts import Placed


class Unsupported(Exception):
    """Raised by an adapter for something that it knows it cannot do."""


class Unavailable(Exception):
    """Raised by an adapter's constructor: the reason, then the remedy."""


@dataclass
class Call:
    """One computation, over the framework's tensors."""

    # The names of a Quantity and a Route, as plain text.
    quantity: str
    route: str
    # Check to (text, file, line).
    code: Mapping[str, Sequence[Any]]
    # Params and `let` values, and None for each absent input.
    settings: Mapping[str, Any]
    modules: Mapping[str, Any]
    dtype: str
    tensors: dict[str, Any]
    # The tensors to differentiate; the rest are constants.
    variables: list[str]
    aliases: Mapping[str, str]
    # One for each output; None for an integer one.
    gy: list[Any]
    tangents: dict[str, Any]
    second_tangents: dict[str, Any]
    # Name to (shape, dtype) of each result, if the binding writes into the harness's buffers.
    buffers: Mapping[str, Any] = field(default_factory=dict)
    # Calls the binding's function on its arguments, for a compiler that must be given that very function.
    invoke: Callable[[Any, Sequence[Any]], Any] | None = None
    # The inputs that the binding may overwrite, and "gy"; and the adapter's method of this name.
    mutates: Sequence[str] = ()
    writable: Callable[[Any], Any] = field(default=lambda tensor: tensor)

    @property
    def xs(self) -> list[Any]:
        return [self.tensors[name] for name in self.variables]

    @property
    def vs(self) -> list[Any]:
        return [self.tangents[name] for name in self.variables]

    @property
    def ws(self) -> list[Any]:
        return [self.second_tangents[name] for name in self.variables]

    def run(self, check: str, tensors: Mapping[str, Any], **extra: Any) -> Any:
        inputs = {name: self.writable(x) if name in self.mutates else x for name, x in tensors.items()}
        for name, other in self.aliases.items():
            # Overwriting one must not change the other. Times 1 is a differentiable copy anywhere.
            inputs[name] = tensors[other] * 1 if {name, other} & set(self.mutates) else tensors[other]
        text, file, line = self.code[check]
        function, arguments = snippets.bind(
            text, file, line, {**self.modules, **extra, **self.settings, **inputs}
        )
        return self.invoke(function, arguments) if self.invoke else function(*arguments)

    def signature(self, *more: object) -> bytes:
        """A key for what is compiled from this call: all of it but its tensors, and the repr of `more`."""
        code = {check: text for check, (text, _, _) in self.code.items()}
        static = [
            self.quantity,
            self.route,
            self.dtype,
            code,
            dict(sorted(self.settings.items())),
            self.variables,
        ]
        key = [*static, dict(self.aliases), repr(more), *self.mutates]
        return hashlib.sha256(protocol.encode(key, True)).digest()

    def outputs(self, tensors: Mapping[str, Any]) -> tuple[Any, ...]:
        return as_tuple(self.run("forward", tensors))

    def f(self, *xs: Any) -> tuple[Any, ...]:
        """The op as a function of its variables."""
        return self.outputs({**self.tensors, **dict(zip(self.variables, xs))})

    def floats(self, outputs: Sequence[Any]) -> tuple[Any, ...]:
        """The entries that belong to float outputs."""
        if len(outputs) != len(self.gy):
            raise ValueError(f"the binding gives {len(outputs)} outputs, and the reference {len(self.gy)}")
        return tuple(y for y, gy in zip(outputs, self.gy) if gy is not None)

    def smooth(self, *xs: Any) -> tuple[Any, ...]:
        """`f` without its integer outputs."""
        return self.floats(self.f(*xs))


def as_tuple(result: Any) -> tuple[Any, ...]:
    return tuple(result) if isinstance(result, (tuple, list)) else (result,)


class Adapter:
    """Each quantity is a method that takes a Call and returns a flat sequence of tensors, with None for zero:

    forward: one for each output.  backward: one for each variable.  jvp: one for each float output.
    double_backward: one for each variable, then one for each float output's gy.

    The gradient of a complex tensor is ∂/∂re + i ∂/∂im, and its gy is read in the same way.

    `opconform self-test` checks a subclass against this contract.
    """

    # Check to its routes, each a variant of the row. "accumulate" adds the gradients to the tangents, and
    # "forward_over_forward" is the method of that name. A check that is absent is unsupported.
    routes: ClassVar[Mapping[str, Sequence[str]]] = {"forward": [""]}
    # A module with a function for each check and form that it offers, such as `forward_vmap`. Each takes
    # some of `f`, `xs`, `gys`, `vs` and `invoke`, by those names.
    forms: ClassVar[Any] = None
    # Whether backward can be asked for some of the inputs.
    subsets = True

    def __init__(self, options: Mapping[str, Any]) -> None:
        self.options = options
        # What bindings see.
        self.names: dict[str, Any] = {}
        # The framework's own first.
        self.versions: dict[str, str] = {}
        self.device = "CPU"

    def load_imports(self) -> None:
        """The backend's `imports` follow the constructor. Call this there before first using a device,
        since they may register or configure it.
        """
        for name in self.options.get("backend_imports", ()):
            importlib.import_module(name)

    def takes(self, placed: Placed, quantity: str) -> bool:
        """Whether these strides would reach the kernel. If not, `tensor` gets the values in C order."""
        return False

    def tensor(self, placed: Placed, dtype: str) -> Any:
        """The framework's tensor of "int64", "bool" or a dtype of its backend. It may share the storage.

        `placed.view()` is a NumPy array of the values. Those of a dtype that NumPy lacks come in a wider one,
        as opconform.dtypes says.
        """
        raise NotImplementedError

    def conjugated(self, tensor: Any) -> Any:
        """The same complex values as a lazy view of their conjugates; None if there are no such views."""
        return None

    def refill(self, tensor: Any, placed: Placed, dtype: str) -> Any:
        """The tensor with new values, in the same memory if the framework allows."""
        return self.tensor(placed, dtype)

    def writable(self, tensor: Any) -> Any:
        """An input under `mutates`, in a form that the framework lets a kernel overwrite.

        Derivatives must still reach `tensor`. Its memory is the call's own, so it need not be copied.
        """
        return tensor

    def array(self, tensor: Any) -> tuple[Any, str]:
        """A tensor's values as a NumPy array, and the name of the tensor's own dtype."""
        raise NotImplementedError

    def wait(self, tensors: Sequence[Any]) -> None:
        """Return once they are computed. Reading them is always right, but may copy.

        After an error it is called with none. If it raises then, the worker is replaced.
        """
        for tensor in tensors:
            self.array(tensor)

    def device_memory(self, run: Callable[[], Any]) -> int | None:
        """For a benchmark: the most bytes of a GPU that `run` takes. None has the host's measured."""
        return None

    def compute(self, call: Call) -> Sequence[Any]:
        """Every call comes through here, so this is the place for a mode, a context or a compiler."""
        return self.method_for(call)(call)

    def method_for(self, call: Call) -> Callable[[Call], Sequence[Any]]:
        form = getattr(self.forms, f"{call.quantity}_{call.route}", None)
        return functools.partial(_in_form, form) if form else getattr(self, call.quantity)

    def forward(self, call: Call) -> Sequence[Any]:
        return call.f(*call.xs)


def _in_form(form: Callable[..., Sequence[Any]], call: Call) -> Sequence[Any]:
    # A compiler gets the call that the form makes, and not the binding.
    plain = replace(call, invoke=None)
    given: dict[str, Callable[[], Any]] = {
        "f": lambda: plain.f if call.quantity == "forward" else plain.smooth,
        "xs": lambda: call.xs,
        "gys": lambda: list(call.floats(call.gy)),
        "vs": lambda: call.vs,
        "invoke": lambda: call.invoke or (lambda function, arguments: function(*arguments)),
    }
    return form(*(given[name]() for name in inspect.signature(form).parameters))
