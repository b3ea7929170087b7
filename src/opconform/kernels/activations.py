"""Elementwise functions, and softmax. All of them pass a NaN on."""

from numpy.lib.array_utils import normalize_axis_index

from opconform.kernels.arrays import Array, module_of
from opconform.kernels.nonlinearity import Nonlinearity
from opconform.kernels.precision import widened
from opconform.kernels.tape import Value, record, record_with_output, sum_to, value


def _where(mask: Array, a: Value, b: Value) -> Value:
    y = module_of(mask).where(mask, value(a), value(b))
    return record(y, (a, lambda g: _where(mask, g, 0)), (b, lambda g: _where(mask, 0, g)))


def _exp(x: Value) -> Value:
    return record_with_output(module_of(value(x)).exp(value(x)), x, lambda g, y: g * y)


def _expm1(x: Value) -> Value:
    return record(module_of(value(x)).expm1(value(x)), (x, lambda g: g * _exp(x)))


def _sinh(x: Value) -> Value:
    return record(module_of(value(x)).sinh(value(x)), (x, lambda g: g * cosh(x)))


@widened
def cosh(x: Value, /) -> Value:
    return record(module_of(value(x)).cosh(value(x)), (x, lambda g: g * _sinh(x)))


@widened
def absolute(x: Value, /) -> Value:
    return record(abs(value(x)), (x, lambda g: g * module_of(value(x)).sign(value(x))))


@widened
def tanh(x: Value, /) -> Value:
    return Nonlinearity("tanh")(x)


@widened
def sigmoid(x: Value, /) -> Value:
    return Nonlinearity("sigmoid")(x)


@widened
def hard_sigmoid(x: Value, /, slope: float = 0.2) -> Value:
    """clip(slope · x + 1/2, 0, 1)."""
    return Nonlinearity("hard_sigmoid", slope)(x)


@widened
def elu(x: Value, /, alpha: float = 1.0) -> Value:
    positive = value(x) > 0
    # The inner choice keeps exp from overflowing on the branch that is not taken.
    return _where(positive, x, alpha * _expm1(_where(positive, 0, x)))


@widened
def leaky_relu(x: Value, /, slope: float = 0.2) -> Value:
    return _where(value(x) > 0, x, slope * x)


@widened
def clipped_relu(x: Value, /, ceiling: float = 20.0) -> Value:
    if ceiling <= 0:
        raise ValueError(f"the ceiling must be positive, not {ceiling}")
    return _where(value(x) <= 0, 0, _where(value(x) >= ceiling, ceiling, x))


@widened
def softmax(x: Value, /, axis: int = -1) -> Value:
    axis = normalize_axis_index(axis, x.ndim)
    a = value(x)
    peak = a.max(axis, keepdims=True)
    e = module_of(a).exp(a - peak)
    return record_with_output(e / sum_to(e, peak.shape), x, lambda g, y: y * (g - sum_to(g * y, peak.shape)))
