"""torch.onnx.export, by its default route through torch.export."""

from __future__ import annotations

import functools
from typing import Any, Mapping, Sequence

import torch

from opconform.converters import adapter
from opconform.worker.adapter import Call, Unsupported


class Adapter(adapter.Adapter):
    packages = ("torch", "onnx", "onnxscript", "onnx-ir")

    def __init__(self, options: Mapping[str, Any]) -> None:
        super().__init__(options)
        self.names.update(torch=torch, F=torch.nn.functional)

    def export(self, call: Call, inputs: Sequence[str]) -> bytes:
        _keep_tables()
        tensors = {name: torch.tensor(x) for name, x in call.tensors.items()}
        weights = {name: tensor for name, tensor in tensors.items() if name not in inputs}

        class Module(torch.nn.Module):  # type: ignore[misc]
            def forward(self, *xs: Any) -> Any:
                held = {name: getattr(self, f"constant_{name}") for name in weights}
                return call.outputs({**held, **dict(zip(inputs, xs))})

        module = Module().eval()
        for name, weight in weights.items():
            module.register_parameter(f"constant_{name}", torch.nn.Parameter(weight, requires_grad=False))
        try:
            program = torch.onnx.export(
                module,
                tuple(tensors[name] for name in inputs),
                input_names=inputs,
                opset_version=self.options["opset"],
                verbose=False,
            )
        except torch.onnx.OnnxExporterError as error:
            raise _cause(error) from None
        return bytes(program.model_proto.SerializeToString())


def _cause(error: BaseException) -> BaseException:
    """The exporter wraps every error in a page of advice."""
    while error.__cause__:
        error = error.__cause__
    if isinstance(error, NotImplementedError) or type(error).__name__ == "DispatchError":
        return Unsupported(f"the exporter lacks this: {str(error).splitlines()[0]}")
    return error


@functools.lru_cache(maxsize=None)
def _keep_tables() -> None:
    """Each export would list all of PyTorch's and ONNX's ops again, which is most of its time."""
    if torch.__version__.startswith("2.13."):
        from torch._export import utils
        from torch.onnx._internal.exporter._registration import ONNXRegistry

        ONNXRegistry.from_torchlib = staticmethod(functools.lru_cache(ONNXRegistry.from_torchlib))
        utils._materialize_cpp_cia_ops = functools.lru_cache(utils._materialize_cpp_cia_ops)
