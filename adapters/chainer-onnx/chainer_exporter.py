"""onnx_chainer.export, which reads the graph that a forward pass records."""

from __future__ import annotations

import re
from typing import Any, Mapping, Sequence

import chainer
import numpy as np
import onnx_chainer

from opconform.converters import adapter
from opconform.worker.adapter import Call, Unsupported
from opconform.worker.layouts import Placed


class Adapter(adapter.Adapter):
    packages = ("chainer", "onnx")

    def __init__(self, options: Mapping[str, Any]) -> None:
        super().__init__(options)
        self.names.update(chainer=chainer, F=chainer.functions)

    def tensor(self, placed: Placed, dtype: str) -> Any:
        # Chainer's index type is int32.
        return placed.view().astype(np.int32) if dtype == "int64" else super().tensor(placed, dtype)

    def export(self, call: Call, inputs: Sequence[str]) -> bytes:
        weights = {
            name: chainer.Parameter(x) if x.dtype.kind == "f" else x
            for name, x in call.tensors.items()
            if name not in inputs
        }

        # Filled in by the trace. Outputs without names would come in the order in which they are computed.
        outputs: list[str] = []

        class Model(chainer.Link):  # type: ignore[misc]
            def forward(self, *xs: Any) -> Any:
                # The exporter names variables, and one variable may be an input and several outputs.
                ys = call.outputs({**weights, **dict(zip(inputs, xs))})
                outputs.extend(f"output_{index}" for index in range(len(ys)))
                return [chainer.functions.identity(y) for y in ys]

        link = Model()
        with link.init_scope():
            for name, weight in weights.items():
                setattr(link, f"constant_{name}", weight)
        try:
            with chainer.using_config("dtype", np.dtype(call.dtype)):
                model = onnx_chainer.export(
                    link,
                    [_invertible(call.tensors[name]) for name in inputs],
                    input_names=list(inputs),
                    output_names=outputs,
                    opset_version=self.options["opset"],
                )
        except (ValueError, NotImplementedError) as error:
            if re.search("is not supported|does not support|currently handles .* only when", str(error)):
                raise Unsupported(f"the exporter lacks this: {error}") from None
            raise
        # It stamps the installed onnx's newest format; its opsets need no more than this one.
        model.ir_version = 7
        return bytes(model.SerializeToString())


def _invertible(x: Any) -> Any:
    """This exporter computes on the placeholders, and a square matrix of ones is singular."""
    is_square = x.ndim > 1 and x.shape[-1] == x.shape[-2] and x.dtype.kind == "f"
    return x + np.eye(x.shape[-1], dtype=x.dtype) if is_square else x
