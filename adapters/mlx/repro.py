"""What `opconform repro` writes MLX scripts from."""

import mlx.core as mx
import mlx.nn as nn
import numpy as np

mx.set_default_device(mx.cpu)
mx.disable_compile()


def takes(strides, quantity):
    return True


def tensor(values, dtype):
    return mx.array(values, getattr(mx, "bool_" if dtype == "bool" else dtype))


def strided(values, dtype, strides, offset):
    view = mx.as_strided(tensor(spread(values, strides, offset), dtype), values.shape, strides, offset)
    mx.eval(view)
    return view


def array(result):
    name = str(result.dtype).rpartition(".")[2]
    carried = result.astype(getattr(mx, CARRIERS[name])) if name in CARRIERS else result
    mx.eval(carried)
    return np.array(carried), name


def run(compute, data):
    results = compute(**data)
    mx.eval(results)
    return results


def backward(f, xs, gys):
    return mx.vjp(f, list(xs), list(gys))[1]


def double_backward(f, xs, gys, vs):
    # mx.vjp keeps one cotangent for each array, and one array may be several gradients.
    def gradients(*both):
        return [gx * 1 for gx in backward(f, both[: len(xs)], both[len(xs) :])]

    return backward(gradients, xs + gys, vs)


def jvp(f, xs, vs):
    return mx.jvp(f, list(xs), vs)[1]


def forward_over_forward(f, xs, vs, ws):
    return jvp(lambda *at: jvp(f, at, vs), xs, ws)
