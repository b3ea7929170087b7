"""Broadcasting arithmetic and matrix products. Either operand may be a constant."""

import math

from numpy.lib.array_utils import normalize_axis_index

from opconform.kernels.arrays import check_axes, check_shape, module_of
from opconform.kernels.nonlinearity import Nonlinearity
from opconform.kernels.precision import widened
from opconform.kernels.shapes import reshape, swap_last
from opconform.kernels.tape import Value, record, sum_to, value


@widened
def add(a: Value, b: Value, /) -> Value:
    return a + b


@widened
def sub(a: Value, b: Value, /) -> Value:
    return a - b


@widened
def mul(a: Value, b: Value, /) -> Value:
    return a * b


@widened
def div(a: Value, b: Value, /) -> Value:
    return a / b


@widened
def scalar_affine(x: Value, /, scale: float, bias: float) -> Value:
    return x * scale + bias


def along(name: str, v: Value, x: Value, axis: int) -> Value:
    """v, shaped to broadcast over x with its first axis at `axis`."""
    axis = normalize_axis_index(axis, x.ndim)
    check_shape(name, v, x.shape[axis : axis + v.ndim])
    return reshape(v, v.shape + (1,) * (x.ndim - axis - v.ndim))


@widened
def axiswise_scale(x: Value, /, scale: Value, axis: int = 1) -> Value:
    return x * along("the scale", scale, x, axis)


@widened
def axiswise_bias(x: Value, /, bias: Value, axis: int = 1) -> Value:
    return x + along("the bias", bias, x, axis)


def product(a: Value, b: Value) -> Value:
    """The product of two matrices, or of two batches of them that broadcast."""
    return record(
        module_of(value(a)).matmul(value(a), value(b)),
        (a, lambda g: sum_to(product(g, swap_last(b)), a.shape)),
        (b, lambda g: sum_to(product(swap_last(a), g), b.shape)),
    )


@widened
def matmul(a: Value, b: Value, /, transpose_a: bool = False, transpose_b: bool = False) -> Value:
    """NumPy's matmul, after transposing the last two axes where asked. A vector is its own transpose."""
    if min(a.ndim, b.ndim) == 0:
        raise ValueError(f"matmul needs vectors or matrices, not shapes {a.shape} and {b.shape}")
    left = reshape(a, (1, *a.shape)) if a.ndim == 1 else swap_last(a) if transpose_a else a
    right = reshape(b, (*b.shape, 1)) if b.ndim == 1 else swap_last(b) if transpose_b else b
    if left.shape[-1] != right.shape[-2]:
        raise ValueError(f"cannot multiply matrices of shapes {left.shape} and {right.shape}")
    y = product(left, right)
    *batch, rows, columns = y.shape
    return reshape(y, (*batch, *[rows] * (a.ndim > 1), *[columns] * (b.ndim > 1)))


def add_into(fresh: Value, b: Value) -> Value:
    """fresh + b, over the memory of a result that nothing else has seen."""
    y = value(fresh)
    y += value(b)
    return record(y, (fresh, lambda g: g), (b, lambda g: sum_to(g, b.shape)))


def as_matrix(x: Value) -> Value:
    """One row for each vector along the last axis."""
    return reshape(x, (math.prod(x.shape[:-1]), x.shape[-1]))


def affine(x: Value, w: Value, b: Value | None) -> Value:
    """x wᵀ + b along the last axis, as one matrix product."""
    if x.shape[-1:] != w.shape[1:]:
        raise ValueError(f"an input of shape {x.shape} does not end in the weights' {w.shape[1]} features")
    check_shape("the bias", b, w.shape[:1])
    y = product(as_matrix(x), swap_last(w))
    return reshape(y if b is None else add_into(y, b), (*x.shape[:-1], w.shape[0]))


@widened
def dense(
    x: Value, /, w: Value, b: Value | None = None, activation: str = "linear", slope: float = 0.2
) -> Value:
    """activation(x w + b), for x (..., input) and w (input, output). `slope` is hard_sigmoid's."""
    check_axes("the weights", w, "input", "output")
    return Nonlinearity(activation, slope)(affine(x, swap_last(w), b))
