"""Keras on any engine: that engine's tensors and derivatives, with layers in the case's dtype."""

from __future__ import annotations

from typing import Any, Mapping, Sequence

import keras
import parent_adapter
from layers_with_weights import call_layer, use_dtype

from opconform.worker.adapter import Call


class Adapter(parent_adapter.Adapter):  # type: ignore[misc]
    def __init__(self, options: Mapping[str, Any]) -> None:
        super().__init__(options)
        self.names.update(keras=keras, call_layer=call_layer)
        self.versions: dict[str, str] = {"keras": keras.__version__, **self.versions}
        keras.config.disable_traceback_filtering()

    def compute(self, call: Call) -> Sequence[Any]:
        use_dtype(call.dtype)
        return super().compute(call)  # type: ignore[no-any-return]
