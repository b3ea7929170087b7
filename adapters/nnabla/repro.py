"""What `opconform repro` writes nnabla scripts from."""

import nnabla as nn
import nnabla.functions as F
import numpy as np


def tensor(values, dtype):
    return nn.Variable.from_numpy_array(
        values.astype("int32" if dtype == "int64" else dtype), need_grad=False
    )


def refill(old, new):
    old.d = new.d
    return old


def array(result):
    values = np.array(result.data.get_data("r") if isinstance(result, nn.Variable) else result)
    return values, values.dtype.name


def evaluated(variables):
    nn.forward_all([variable for variable in variables if variable is not None])
    return variables


def leaves(variables):
    return [variable.apply(need_grad=True) for variable in variables]


def objective(outputs, weights):
    """The sum of y * weight, or None if no output needs a gradient."""
    products = [y * weight for y, weight in zip(outputs, weights) if y is not None and y.need_grad]
    terms = [F.sum(F.reshape(product, (product.size,), inplace=False)) for product in products]
    return sum(terms[1:], terms[0]) if terms else None


def gradient_graph(total, inputs):
    return [None] * len(inputs) if total is None else nn.grad([total], inputs)


def gradients(total, inputs, starts=()):
    if total is not None:
        total.forward()
    for x in inputs:
        x.grad.zero()
    for x, start in zip(inputs, starts):
        x.g = start.d
    if total is not None:
        total.backward()
    return [np.array(x.g, np.float32) for x in inputs]


def forward(f, xs):
    return evaluated(f(*xs))


def backward(f, xs, gys):
    return gradients(objective(f(*leaves(xs)), gys), xs)


def backward_accumulate(f, xs, gys, vs):
    return gradients(objective(f(*leaves(xs)), gys), xs, vs)


def backward_nn_grad(f, xs, gys):
    return evaluated(gradient_graph(objective(f(*leaves(xs)), gys), xs))


def double_backward(f, xs, gys, vs):
    gxs = gradient_graph(objective(f(*leaves(xs)), leaves(gys)), xs)
    return gradients(objective(gxs, vs), xs + gys)
