"""MLX: mx.vjp and mx.jvp over strided views."""

from __future__ import annotations

from typing import Any, ClassVar, Mapping, Sequence

import mlx.core as mx
import mlx.nn
import numpy as np

from opconform.dtypes import carrier_of
from opconform.worker import adapter
from opconform.worker.adapter import Call
from opconform.worker.layouts import Placed


class Adapter(adapter.Adapter):
    routes: ClassVar[Mapping[str, Sequence[str]]] = {
        "forward": [""],
        "backward": [""],
        "double_backward": [""],
        "jvp": ["", "forward_over_forward"],
    }

    def __init__(self, options: Mapping[str, Any]) -> None:
        super().__init__(options)
        self.names.update(mx=mx, nn=mlx.nn)
        self.versions["mlx"] = mx.__version__
        mx.set_default_device(mx.cpu)
        # Whether mlx.nn fuses its activations would otherwise depend on MLX_DISABLE_COMPILE and on g++.
        mx.disable_compile()

    def takes(self, placed: Placed, quantity: str) -> bool:
        return True

    def tensor(self, placed: Placed, dtype: str) -> Any:
        # Without a dtype, float64 would become float32.
        flat = mx.array(placed.storage, getattr(mx, "bool_" if dtype == "bool" else dtype))
        tensor = mx.as_strided(flat, placed.shape, placed.strides, placed.offset)
        mx.eval(tensor)
        return tensor

    def array(self, tensor: Any) -> tuple[Any, str]:
        if not isinstance(tensor, mx.array):
            raise TypeError(f"the binding returned a {type(tensor).__name__}, not an array")
        name = str(tensor.dtype).rpartition(".")[2]
        carried = tensor if carrier_of(name) == name else tensor.astype(getattr(mx, carrier_of(name)))
        # An error that first shows as NumPy reads the buffer would end the process.
        mx.eval(carried)
        return np.array(carried), name

    def wait(self, tensors: Sequence[Any]) -> None:
        mx.eval(tensors)

    def backward(self, call: Call) -> Sequence[Any]:
        return _vjp(call.smooth, call.xs, call.floats(call.gy))

    def double_backward(self, call: Call) -> Sequence[Any]:
        count = len(call.xs)

        def gradients(*both: Any) -> Any:
            # mx.vjp keeps one cotangent for each array, and one array may be several gradients.
            return [gx * 1 for gx in _vjp(call.smooth, both[:count], both[count:])]

        return _vjp(gradients, [*call.xs, *call.floats(call.gy)], call.vs)

    def jvp(self, call: Call) -> Sequence[Any]:
        return _jvp(call.smooth, call.xs, call.vs)

    def forward_over_forward(self, call: Call) -> Sequence[Any]:
        return _jvp(lambda *xs: _jvp(call.smooth, xs, call.vs), call.xs, call.ws)


def _vjp(f: Any, xs: Sequence[Any], gys: Sequence[Any]) -> list[Any]:
    return list(mx.vjp(f, list(xs), list(gys))[1])


def _jvp(f: Any, xs: Sequence[Any], vs: Sequence[Any]) -> list[Any]:
    return list(mx.jvp(f, list(xs), list(vs))[1])
