"""What `opconform repro` writes this converter's scripts from."""

import pathlib
import tempfile

import keras
import tensorflow as tf
from on_onnx_runtime import forward


def export(stand_ins, weights):
    class Model(keras.Model):
        def call(self, xs):
            held = {name: tf.constant(x) for name, x in weights.items()}
            with keras.StatelessScope(initialize_variables=False):
                return list(as_tuple(op(**held, **dict(zip(stand_ins, xs)))))

    model = Model(autocast=False)
    model.built = True
    signature = [[tf.TensorSpec(x.shape, x.dtype, name=name) for name, x in stand_ins.items()]]
    with tempfile.TemporaryDirectory() as folder:
        path = pathlib.Path(folder, "model.onnx")
        model.export(str(path), "onnx", False, signature, opset_version=OPTIONS["opset"])
        return path.read_bytes()
