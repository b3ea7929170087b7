"""The template for `extends: arrays`. The `own_` entries serve a check that the binding has code for."""

import importlib

import numpy as np

if OPTIONS.get("array_module") == "cupy":
    import cupy
    import cupy as xp

    def strided(values, dtype, strides, offset):
        flat = xp.asarray(spread(values, strides, offset))
        return xp.ndarray(values.shape, flat.dtype, flat[offset:].data, [n * flat.itemsize for n in strides])

    def array(result):
        values = cupy.asnumpy(result)
        return values, values.dtype.name

else:
    import numpy
    import numpy as xp

    def strided(values, dtype, strides, offset):
        flat = spread(values, strides, offset).astype(dtype, copy=False)
        step = flat.itemsize
        return np.ndarray(values.shape, dtype, flat, offset * step, [n * step for n in strides])


if DTYPE in CARRIERS:
    importlib.import_module("ml_dtypes")  # It gives NumPy this dtype.

if "autodiff" in OPTIONS:
    autodiff = importlib.import_module(OPTIONS["autodiff"])


def takes(strides, quantity):
    return True


def tensor(values, dtype):
    return xp.array(values, dtype)


def refill(old, new):
    old[...] = new
    return old


def packed(values):
    return values[0] if len(values) == 1 else tuple(values)


def for_every_output(gys):
    rest = iter(gys)
    return [next(rest) if is_float else None for is_float in FLOAT_OUTPUTS]


def of_floats(result):
    entries = [None] * len(FLOAT_OUTPUTS) if result is None else as_tuple(result)
    if len(entries) != len(FLOAT_OUTPUTS):
        return list(entries)
    return [entry for entry, is_float in zip(entries, FLOAT_OUTPUTS) if is_float]


def gradients(found, wrt):
    """Inputs that are one tensor share one gradient."""
    parts = [[g for n, g in found.items() if ALIASES.get(n, n) == name and g is not None] for name in wrt]
    return [sum(part[1:], part[0]) if part else None for part in parts]


def directions(inputs, wrt, vs):
    found = {name: xp.zeros_like(x) for name, x in inputs.items() if x.dtype.kind not in "iub"}
    found.update(zip(wrt, vs))
    return {**found, **{name: found[other] for name, other in ALIASES.items() if other in found}}


if BUFFERS:

    def call(inputs, by_name=(), **extra):
        """The results are written between guards."""
        blocks = [xp.full(int(np.prod(shape)) + 512, 113, dtype) for shape, dtype in BUFFERS]
        outs = [block[256:-256].reshape(shape) for block, (shape, _) in zip(blocks, BUFFERS)]
        for out in outs:
            out[...] = 113 if out.dtype.kind in "iub" else np.nan
        out = {**dict(zip(by_name, outs)), "gy": packed(outs[len(by_name) :])} if by_name else packed(outs)
        op(**inputs, **extra, out=out)
        for block in blocks:
            if not (xp.concatenate([block[:256], block[-256:]]) == xp.array(113).astype(block.dtype)).all():
                raise RuntimeError("the kernel wrote outside its buffer")
        return out

else:

    def call(inputs, by_name=(), **extra):
        return op(**inputs, **extra)


def own_forward(inputs):
    return as_tuple(call(inputs))


def own_backward(inputs, wrt, gys):
    return gradients(call(inputs, wrt, gy=packed(for_every_output(gys))), wrt)


def own_double_backward(inputs, wrt, gys, vs):
    found = call(inputs, wrt, gy=packed(for_every_output(gys)), tangents=directions(inputs, wrt, vs))
    return gradients(found, wrt) + of_floats(found.get("gy"))


def own_jvp(inputs, wrt, vs):
    return of_floats(call(inputs, tangents=directions(inputs, wrt, vs)))


def backward(f, xs, gys):
    found = autodiff.vjp(lambda named: f(*named.values()), dict(enumerate(xs)), tuple(gys))
    return [found.get(index) for index in range(len(xs))]


def double_backward(f, xs, gys, vs):
    named = dict(enumerate(xs))
    found, in_gys = autodiff.hvp(lambda named: f(*named.values()), named, tuple(gys), dict(enumerate(vs)))
    return [*map(found.get, named), *in_gys]


def jvp(f, xs, vs):
    return autodiff.jvp(lambda named: f(*named.values()), dict(enumerate(xs)), dict(enumerate(vs)))
