"""nnabla has two implementations of every gradient: backward() in C++, and nn.grad, which builds a graph."""

from __future__ import annotations

from typing import Any, ClassVar, Mapping, Sequence

import nnabla as nn
import nnabla.functions as F
import numpy as np

from opconform.worker import adapter
from opconform.worker.adapter import Call
from opconform.worker.layouts import Placed


class Adapter(adapter.Adapter):
    routes: ClassVar[Mapping[str, Sequence[str]]] = {
        "forward": [""],
        "backward": ["", "nn.grad", "accumulate"],
        "double_backward": [""],
    }

    def __init__(self, options: Mapping[str, Any]) -> None:
        super().__init__(options)
        self.names.update(nn=nn, F=F)
        self.versions["nnabla"] = nn.__version__

    def tensor(self, placed: Placed, dtype: str) -> Any:
        return nn.Variable.from_numpy_array(
            placed.view().astype("int32" if dtype == "int64" else dtype), need_grad=False
        )

    def refill(self, tensor: Any, placed: Placed, dtype: str) -> Any:
        tensor.d = placed.view()
        return tensor

    def array(self, tensor: Any) -> tuple[Any, str]:
        values = np.array(tensor.data.get_data("r") if isinstance(tensor, nn.Variable) else tensor)
        return values, values.dtype.name

    def forward(self, call: Call) -> Sequence[Any]:
        return _evaluated(call.f(*call.xs))

    def backward(self, call: Call) -> Sequence[Any]:
        xs, gys = _leaves(call.xs), call.floats(call.gy)
        if call.route == "nn.grad":
            return _evaluated(_gradient_graph(call.smooth(*xs), gys, xs))
        return _backward(call.smooth(*xs), gys, xs, call.vs if call.route == "accumulate" else ())

    def double_backward(self, call: Call) -> Sequence[Any]:
        xs, gys = _leaves(call.xs), _leaves(call.floats(call.gy))
        return _backward(_gradient_graph(call.smooth(*xs), gys, xs), call.vs, xs + gys)


def _leaves(variables: Sequence[Any]) -> list[Any]:
    return [variable.apply(need_grad=True) for variable in variables]


def _evaluated(variables: Sequence[Any]) -> Sequence[Any]:
    nn.forward_all([variable for variable in variables if variable is not None])
    return variables


def _objective(outputs: Sequence[Any], weights: Sequence[Any]) -> Any:
    """Σ⟨y, weight⟩, whose gradient in each y is exactly its weight."""
    terms = []
    for y, weight in zip(outputs, weights):
        if y is not None and y.need_grad:
            if y.shape != weight.shape:
                raise ValueError(f"a result has shape {y.shape}, expected {weight.shape}")
            terms.append(F.sum(F.reshape(y * weight, (y.size,), inplace=False)))
    return sum(terms[1:], terms[0]) if terms else None


def _gradient_graph(outputs: Sequence[Any], weights: Sequence[Any], inputs: list[Any]) -> Sequence[Any]:
    objective = _objective(outputs, weights)
    return [None] * len(inputs) if objective is None else list(nn.grad([objective], inputs))


def _backward(
    outputs: Sequence[Any], weights: Sequence[Any], inputs: list[Any], starts: Sequence[Any] = ()
) -> list[Any]:
    objective = _objective(outputs, weights)
    if objective is not None:
        objective.forward()
    for x in inputs:
        x.grad.zero()
    for x, start in zip(inputs, starts):
        x.g = start.d
    if objective is not None:
        objective.backward()
    return [np.array(x.g, np.float32) for x in inputs]
