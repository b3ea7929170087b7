"""What `opconform repro` writes TensorFlow scripts from."""

import numpy as np
import tensorflow as tf
from tensorflow_forms import gradients

tf.config.experimental.enable_tensor_float_32_execution(False)

if "device" in OPTIONS:
    tf.device(OPTIONS["device"]).__enter__()

if OPTIONS.get("compile"):

    def run(compute, data):
        return tf.function(compute, jit_compile=True, autograph=False)(**data)


def tensor(values, dtype):
    return tf.constant(values.astype(tf.as_dtype(dtype).as_numpy_dtype))


def array(result):
    dense = tf.convert_to_tensor(result)
    return np.asarray(dense.numpy(), CARRIERS.get(dense.dtype.name)), dense.dtype.name


def backward(f, xs, gys):
    with tf.GradientTape() as tape:
        tape.watch(xs)
        ys = f(*xs)
    return tape.gradient(list(ys), xs, gys)


def double_backward(f, xs, gys, vs):
    with tf.GradientTape() as tape:
        tape.watch(xs + gys)
        pairs = [(tf.convert_to_tensor(gx), v) for gx, v in zip(backward(f, xs, gys), vs) if gx is not None]
    if not pairs:
        return [None] * len(xs + gys)
    return tape.gradient([gx for gx, _ in pairs], xs + gys, [v for _, v in pairs])


def jvp(f, xs, vs):
    with tf.autodiff.ForwardAccumulator(xs, vs) as accumulator:
        ys = f(*xs)
    return [None if y is None else accumulator.jvp(y) for y in ys]


def forward_over_forward(f, xs, vs, ws):
    return jvp(lambda *at: jvp(f, list(at), vs), xs, ws)
