"""An adapter for HIPS autograd. Put your framework in its place, checking with `opconform self-test`."""

from __future__ import annotations

import importlib.metadata
from typing import Any, ClassVar, Mapping, Sequence

import autograd
import autograd.builtins
import autograd.numpy
import numpy as np

from opconform.worker import adapter
from opconform.worker.adapter import Call
from opconform.worker.layouts import Placed


class Adapter(adapter.Adapter):
    # Leave out a check that the framework lacks, along with its method.
    routes: ClassVar[Mapping[str, Sequence[str]]] = {
        "forward": [""],
        "backward": [""],
        "double_backward": [""],
        "jvp": ["", "forward_over_forward"],
    }

    def __init__(self, options: Mapping[str, Any]) -> None:
        super().__init__(options)
        self.names["anp"] = autograd.numpy
        self.versions["autograd"] = importlib.metadata.version("autograd")

    def takes(self, placed: Placed, quantity: str) -> bool:
        """Return False if the framework copies a strided array."""
        return True

    def tensor(self, placed: Placed, dtype: str) -> Any:
        """The framework's tensor of this dtype. `placed.view()` is a NumPy array of the values."""
        return placed.view()

    def array(self, tensor: Any) -> tuple[Any, str]:
        """A NumPy array of the values, and the name of the tensor's own dtype."""
        values = np.asarray(tensor)
        return values, values.dtype.name

    def backward(self, call: Call) -> Sequence[Any]:
        """`call.smooth` is the op as a function of `call.xs`, and gives a tuple of its float outputs."""
        return _vjp(call.smooth, call.xs, call.floats(call.gy))

    def double_backward(self, call: Call) -> Sequence[Any]:
        """The gradient of `backward` along `call.vs`: in each variable, then in each upstream gradient."""
        count = len(call.xs)

        def gradients(*both: Any) -> Sequence[Any]:
            return _vjp(call.smooth, both[:count], both[count:])

        return _vjp(gradients, [*call.xs, *call.floats(call.gy)], call.vs)

    def jvp(self, call: Call) -> Sequence[Any]:
        return _jvp(call.smooth, call.xs, call.vs)

    def forward_over_forward(self, call: Call) -> Sequence[Any]:
        return _jvp(lambda *xs: _jvp(call.smooth, xs, call.vs), call.xs, call.ws)


def _vjp(f: Any, xs: Sequence[Any], gys: Sequence[Any]) -> Sequence[Any]:
    pull, _ = autograd.make_vjp(_on_tuples(f))(autograd.builtins.tuple(xs))
    return list(pull(autograd.builtins.tuple(gys)))


def _jvp(f: Any, xs: Sequence[Any], vs: Sequence[Any]) -> Sequence[Any]:
    push = autograd.make_jvp(_on_tuples(f))(autograd.builtins.tuple(xs))
    return list(push(autograd.builtins.tuple(vs))[1])


def _on_tuples(f: Any) -> Any:
    # autograd differentiates one argument and one result, and traces only its own tuples.
    return lambda xs: autograd.builtins.tuple(f(*xs))
