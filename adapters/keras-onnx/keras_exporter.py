"""Model.export(format="onnx"), which on TensorFlow goes through tf2onnx."""

from __future__ import annotations

import tempfile
from pathlib import Path
from typing import Any, Mapping, Sequence

import keras
import layers_with_weights
import tensorflow as tf

from opconform.converters import adapter
from opconform.worker.adapter import Call, Unsupported


class Adapter(adapter.Adapter):
    packages = ("keras", "tf2onnx", "onnx")

    def __init__(self, options: Mapping[str, Any]) -> None:
        super().__init__(options)
        self.names.update(keras=keras, tf=tf, call_layer=layers_with_weights.call_layer)
        self.versions["tensorflow"] = tf.__version__
        self.exporter += tf.__version__
        keras.config.disable_traceback_filtering()

    def export(self, call: Call, inputs: Sequence[str]) -> bytes:
        import onnx

        layers_with_weights.use_dtype(call.dtype)

        class Model(keras.Model):  # type: ignore[misc]
            def call(self, xs: Sequence[Any]) -> Any:
                weights = {name: tf.constant(x) for name, x in call.tensors.items() if name not in inputs}
                # Layers are built during the trace, and must make no variables of their own there.
                with keras.StatelessScope(initialize_variables=False):
                    return list(call.outputs({**weights, **dict(zip(inputs, xs))}))

        specs = [tf.TensorSpec(call.tensors[n].shape, call.tensors[n].dtype, name=n) for n in inputs]
        model = Model(autocast=False)
        model.built = True
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "model.onnx")
            model.export(str(path), "onnx", False, [specs], opset_version=self.options["opset"])
            content = path.read_bytes()
        # tf2onnx logs an op that it cannot convert, and leaves it in the graph under TensorFlow's name.
        graph = onnx.load_from_string(content)
        opsets = {opset.domain: opset.version for opset in graph.opset_import}
        kinds = {(node.op_type, opsets.get(node.domain, 0), node.domain) for node in graph.graph.node}
        if left := sorted(kind[0] for kind in kinds if not onnx.defs.has(*kind)):
            raise Unsupported(f"the exporter lacks this: {', '.join(left)}")
        return content
