"""The template under every framework's own."""

import base64
import faulthandler
import os
import subprocess
import sys
import zlib

import numpy as np

STORAGES = []


def takes(strides, quantity):
    return False


def laid_out(values, dtype, strides, offset):
    return strided(values, dtype, strides, offset) if takes(strides, QUANTITY) else tensor(values, dtype)


def unpack(dtype, shape, text):
    return np.frombuffer(zlib.decompress(base64.b64decode(text)), dtype).reshape(shape)


def spread(values, strides, offset):
    """Flat memory that holds the values at these strides, with NaN between them."""
    places = offset + np.tensordot(strides, np.indices(values.shape), 1).astype(int)
    size = max(places.max() + 1, offset + values.size)
    storage = np.full(size, np.nan if values.dtype.kind in "fc" else 0, values.dtype)
    storage[places] = values
    STORAGES.append((storage, places))
    return storage


def as_tuple(result):
    return tuple(result) if isinstance(result, (tuple, list)) else (result,)


def array(result):
    values = np.asarray(result)
    return values, values.dtype.name


def conjugated(x):
    return x


def writable(x):
    return x


if MUTATES:

    def arguments(inputs):
        return {name: writable(x) if name in MUTATES else x for name, x in inputs.items()}

else:

    def arguments(inputs):
        return inputs


def op_of(inputs, wrt):
    """`op` as a function of the inputs in `wrt`. A derivative leaves out the outputs that are not floats."""

    def f(*xs):
        ys = as_tuple(op(**arguments({**inputs, **dict(zip(wrt, xs))})))
        return ys if all(FLOAT_OUTPUTS) else tuple(y for y, is_float in zip(ys, FLOAT_OUTPUTS) if is_float)

    return f


def run(compute, data):
    return compute(**data)


def forward(f, xs):
    return f(*xs)


def refill(old, new):
    return new


def reuse(old, new):
    """The new values, in the memory of the old ones."""
    if isinstance(new, dict):
        return {key: reuse(old[key], new[key]) for key in new}
    return [reuse(*pair) for pair in zip(old, new)] if isinstance(new, list) else refill(old, new)


def contents(data):
    """What the call must leave alone: its tensors but those in MUTATES, and the memory between elements."""
    tensors = [x for name, x in data["inputs"].items() if name not in MUTATES]
    tensors += [*data.get("vs", ()), *data.get("ws", ()), *(() if "gy" in MUTATES else data.get("gys", ()))]
    gaps = [np.delete(storage, places.ravel()) for storage, places in STORAGES]
    return [array(t)[0].tobytes() for t in tensors] + [gap.tobytes() for gap in gaps]
