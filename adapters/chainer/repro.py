"""What `opconform repro` writes Chainer scripts from."""

import chainer
import chainer.functions as F
import numpy as np

chainer.global_config.dtype = np.dtype(DTYPE)

if "device" in OPTIONS:
    device = chainer.get_device(OPTIONS["device"])
    device.use()
    chainer.global_config.cudnn_deterministic = bool(OPTIONS.get("cudnn_deterministic"))
    chainer.global_config.use_cudnn = OPTIONS.get(
        "use_cudnn", "auto" if OPTIONS.get("cudnn_deterministic") else "never"
    )
else:
    device = chainer.get_device("@numpy")


def takes(strides, quantity):
    return True


def wrap(x):
    return chainer.Variable(x, requires_grad=False) if x.dtype.kind == "f" else x


def tensor(values, dtype):
    return wrap(device.send(values.astype("int32" if dtype == "int64" else dtype)))


def strided(values, dtype, strides, offset):
    flat = device.send(spread(values.astype("int32" if dtype == "int64" else dtype), strides, offset))
    steps = [n * flat.itemsize for n in strides]
    return wrap(device.xp.lib.stride_tricks.as_strided(flat[offset:], values.shape, steps))


def refill(old, new):
    chainer.as_array(old)[...] = chainer.as_array(new)
    return old


def array(result):
    values = np.asarray(chainer.backend.CpuDevice().send(chainer.as_array(result)))
    return values, values.dtype.name


def leaves(variables):
    return [chainer.Variable(variable.array) for variable in variables]


def grad(outputs, weights, inputs, **options):
    pairs = [(F.identity(y), weight) for y, weight in zip(outputs, weights) if y is not None]
    if not pairs:
        return [None] * len(inputs)
    return chainer.grad([y for y, _ in pairs], inputs, [weight for _, weight in pairs], **options)


def forward(f, xs):
    return f(*leaves(xs))


def backward(f, xs, gys):
    xs = leaves(xs)
    return grad(f(*xs), leaves(gys), xs)


def backward_accumulate(f, xs, gys, vs):
    xs = leaves(xs)
    ys = [F.identity(y) for y in f(*xs)]
    for x, start in zip(xs, vs):
        x.grad = start.array.copy()
    for y, gy in zip(ys, leaves(gys)):
        y.grad_var = gy
    chainer.backward(ys)
    return [x.grad for x in xs]


def double_backward(f, xs, gys, vs):
    xs, gys = leaves(xs), leaves(gys)
    return grad(grad(f(*xs), gys, xs, enable_double_backprop=True), leaves(vs), xs + gys)
