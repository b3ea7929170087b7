"""Chainer: variables over the very arrays that it is given."""

from __future__ import annotations

from typing import Any, ClassVar, Mapping, Sequence

import chainer
import numpy as np

from opconform.worker import adapter
from opconform.worker.adapter import Call
from opconform.worker.layouts import Placed


class Adapter(adapter.Adapter):
    routes: ClassVar[Mapping[str, Sequence[str]]] = {
        "forward": [""],
        "backward": ["", "accumulate"],
        "double_backward": [""],
    }

    def __init__(self, options: Mapping[str, Any]) -> None:
        super().__init__(options)
        self.names.update(chainer=chainer, F=chainer.functions)
        self.versions["chainer"] = chainer.__version__

    def takes(self, placed: Placed, quantity: str) -> bool:
        return True

    def tensor(self, placed: Placed, dtype: str) -> Any:
        # Chainer's index type is int32.
        return placed.view(placed.storage.astype(np.int32)) if dtype == "int64" else placed.view()

    def refill(self, tensor: Any, placed: Placed, dtype: str) -> Any:
        tensor[...] = placed.view()
        return tensor

    def array(self, tensor: Any) -> tuple[Any, str]:
        values = np.asarray(chainer.as_array(tensor))
        return values, values.dtype.name

    def compute(self, call: Call) -> Sequence[Any]:
        call.tensors = {
            name: chainer.Variable(x, requires_grad=name in call.variables) if x.dtype.kind == "f" else x
            for name, x in call.tensors.items()
        }
        # Functions that make constants take their dtype from here.
        with chainer.using_config("dtype", np.dtype(call.dtype)):
            return super().compute(call)

    def backward(self, call: Call) -> Sequence[Any]:
        ys, gys = call.smooth(*call.xs), [chainer.Variable(gy) for gy in call.floats(call.gy)]
        if call.route != "accumulate":
            return _gradients(ys, gys, call.xs)
        for x, start in zip(call.xs, call.vs):
            x.grad = start.copy()
        # An output may be an input itself, whose gradient must not be replaced.
        ends = [chainer.functions.identity(y) for y in ys]
        for end, gy in zip(ends, gys):
            end.grad_var = gy
        chainer.backward(ends)
        return [x.grad for x in call.xs]

    def double_backward(self, call: Call) -> Sequence[Any]:
        gys = [chainer.Variable(gy) for gy in call.floats(call.gy)]
        gxs = _gradients(call.smooth(*call.xs), gys, call.xs, again=True)
        return _gradients(gxs, [chainer.Variable(v) for v in call.vs], call.xs + gys)


def _gradients(
    outputs: Sequence[Any], weights: Sequence[Any], inputs: list[Any], again: bool = False
) -> Sequence[Any]:
    # chainer.grad keeps one weight for each variable, and one variable may be several outputs.
    pairs = [(chainer.functions.identity(y), weight) for y, weight in zip(outputs, weights) if y is not None]
    if not pairs:
        return [None] * len(inputs)
    ys, gys = map(list, zip(*pairs))
    return list(chainer.grad(ys, inputs, gys, enable_double_backprop=again))
