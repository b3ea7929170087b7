"""TensorFlow: reverse mode through GradientTape, forward mode through ForwardAccumulator."""

from __future__ import annotations

from typing import Any, ClassVar, Mapping, Sequence

import numpy as np
import tensorflow as tf
import tensorflow_devices
import tensorflow_forms
import tensorflow_modes
import tensorflow_traces

from opconform.dtypes import carried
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
    forms: ClassVar[Any] = tensorflow_forms

    def __init__(self, options: Mapping[str, Any]) -> None:
        super().__init__(options)
        self.names["tf"] = tf
        self.versions["tensorflow"] = tf.__version__
        # TF32 keeps 10 bits, and fails float32 by about 100 times.
        tf.config.experimental.enable_tensor_float_32_execution(False)
        self.load_imports()
        self.place = tensorflow_devices.Place(options.get("device"))
        self.device = self.place.name
        self.traces = tensorflow_traces.Traces()
        self.in_mode = super().compute
        if options.get("compile"):
            self.in_mode = tensorflow_modes.Xla(self.in_mode)
        if options.get("onednn"):
            self.in_mode = tensorflow_modes.OneDnn(self.in_mode)

    def tensor(self, placed: Placed, dtype: str) -> Any:
        with self.place.scope():
            return tf.constant(placed.view().astype(tf.as_dtype(dtype).as_numpy_dtype))

    def array(self, tensor: Any) -> tuple[Any, str]:
        # NumPy cannot read a 0-d bfloat16 tensor by itself.
        return carried(np.asarray(tf.convert_to_tensor(tensor).numpy()))

    def compute(self, call: Call) -> Sequence[Any]:
        with self.place.scope():
            return self.place.proven(list(self.traces.as_if_first(lambda: self.in_mode(call))))

    def backward(self, call: Call) -> Sequence[Any]:
        with tf.GradientTape() as tape:
            tape.watch(call.xs)
            ys = call.smooth(*call.xs)
        return tensorflow_forms.gradients(tape, ys, call.floats(call.gy), call.xs)

    def double_backward(self, call: Call) -> Sequence[Any]:
        sources = [*call.xs, *call.floats(call.gy)]
        with tf.GradientTape() as tape:
            tape.watch(sources)
            # The gradient of a gather comes as IndexedSlices.
            gxs = [gx if gx is None else tf.convert_to_tensor(gx) for gx in self.backward(call)]
        return tensorflow_forms.gradients(tape, gxs, call.vs, sources)

    def jvp(self, call: Call) -> Sequence[Any]:
        with tf.autodiff.ForwardAccumulator(call.xs, call.vs) as accumulator:
            ys = call.smooth(*call.xs)
        return [accumulator.jvp(y) for y in ys]

    def forward_over_forward(self, call: Call) -> Sequence[Any]:
        with tf.autodiff.ForwardAccumulator(call.xs, call.ws) as accumulator:
            slopes = self.jvp(call)
        return [slope if slope is None else accumulator.jvp(slope) for slope in slopes]
