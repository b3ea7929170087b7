"""What `opconform repro` writes tinygrad scripts from."""

from tinygrad import Tensor, nn


def tensor(values, dtype):
    # An array without axes would become a constant.
    return Tensor(values.flatten(), dtype=dtype).realize().reshape(values.shape)


def array(result):
    values = result.numpy()
    return values, "bfloat16" if result.dtype.name == "__bf16" else values.dtype.name


def run(compute, data):
    results = compute(**data)
    Tensor.realize(*results)
    return results


def gradients(outputs, weights, inputs):
    each = [y.gradient(*inputs, gradient=weight) for y, weight in zip(outputs, weights)]
    return [sum(parts[1:], parts[0]) for parts in zip(*each)]


def backward(f, xs, gys):
    return gradients(f(*xs), gys, xs)


def double_backward(f, xs, gys, vs):
    return gradients(backward(f, xs, gys), vs, xs + gys)
