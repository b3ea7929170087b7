"""ONNX Runtime on the CPU, with its default graph optimisations."""

from __future__ import annotations

import functools
from collections.abc import Mapping, Sequence
from typing import Any

import onnxruntime

from opconform.worker.adapter import Unsupported


class Native:
    def __init__(self) -> None:
        self.versions = {"onnxruntime": str(onnxruntime.__version__)}
        self.device = "CPU"
        onnxruntime.disable_telemetry_events()

    def run(self, model: bytes, inputs: Mapping[str, Any]) -> Sequence[Any]:
        session = _session(model)
        wanted = [found.name for found in session.get_inputs()]
        return session.run(None, {name: inputs[name] for name in wanted})  # type: ignore[no-any-return]


@functools.lru_cache(maxsize=32)
def _session(model: bytes) -> Any:
    settings = onnxruntime.SessionOptions()
    # Each kept session would otherwise spin on a core of its own.
    settings.add_session_config_entry("session.intra_op.allow_spinning", "0")
    try:
        return onnxruntime.InferenceSession(model, settings, providers=["CPUExecutionProvider"])
    except onnxruntime.capi.onnxruntime_pybind11_state.NotImplemented as error:
        raise Unsupported(f"ONNX Runtime has no kernel: {str(error).rpartition(' : ')[2]}") from None
