"""Chainer: variables over the very arrays that it is given."""

from __future__ import annotations

from typing import Any, ClassVar, Mapping, Sequence

import chainer
import numpy as np
from chainer_cudnn import Cudnn

from opconform.worker import adapter
from opconform.worker.adapter import Call, Unavailable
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
        try:
            self.target = chainer.get_device(options.get("device", "@numpy"))
            self.target.use()
        except (RuntimeError, ValueError) as error:
            raise Unavailable(
                f"Chainer cannot use this device: {str(error).splitlines()[0]}",
                'set option `device` to "@numpy", or to "@cupy:0" with an NVIDIA GPU and CuPy',
            ) from None
        self.device = "CPU" if self.target.xp is np else str(self.target)
        self.cudnn = Cudnn(options, on_gpu=self.target.xp is not np)

    def takes(self, placed: Placed, quantity: str) -> bool:
        return True

    def tensor(self, placed: Placed, dtype: str) -> Any:
        # Chainer's index type is int32.
        flat = self.target.send(placed.storage.astype(np.int32) if dtype == "int64" else placed.storage)
        strides = tuple(n * flat.itemsize for n in placed.strides)
        return self.target.xp.lib.stride_tricks.as_strided(flat[placed.offset :], placed.shape, strides)

    def refill(self, tensor: Any, placed: Placed, dtype: str) -> Any:
        tensor[...] = self.tensor(placed, dtype)
        return tensor

    def array(self, tensor: Any) -> tuple[Any, str]:
        values = np.asarray(chainer.backend.CpuDevice().send(chainer.as_array(tensor)))
        return values, values.dtype.name

    def compute(self, call: Call) -> Sequence[Any]:
        call.tensors = {
            name: chainer.Variable(x, requires_grad=name in call.variables) if x.dtype.kind == "f" else x
            for name, x in call.tensors.items()
        }
        # Functions that make constants take their dtype from here.
        with chainer.using_config("dtype", np.dtype(call.dtype)):
            return self.cudnn.proven(super().compute, call)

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
