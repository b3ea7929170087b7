"""The operations that autograd lacks, each with its derivative."""

import math
from typing import Any

import autograd.numpy as anp
import numpy as np
from autograd.extend import VJPNode, defvjp, primitive, register_notrace
from autograd.numpy.numpy_vjps import match_complex, unbroadcast_f
from autograd.tracer import getval

# The primitive behind anp.where, which is a plain wrapper.
where = anp._original_where


def _gather(x: Any, index: Any) -> Any:
    """x.flat[index]"""
    return np.asarray(x).ravel()[index]


def _scatter_add(values: Any, index: Any, shape: Any) -> Any:
    """Zeros of `shape`, with `values` added at the flat positions `index`."""
    if np.iscomplexobj(values):
        return _scatter_add(np.real(values), index, shape) + 1j * _scatter_add(np.imag(values), index, shape)
    index, terms = np.asarray(index), np.asarray(values)
    terms = terms if terms.shape == index.shape else np.broadcast_to(terms, index.shape)
    size = math.prod(shape) if isinstance(shape, tuple | list) else int(np.prod(shape))
    if terms.dtype == object:
        exact = np.zeros(size, object)
        np.add.at(exact, index.ravel(), terms.ravel())
        return exact.reshape(shape)
    return np.bincount(index.ravel(), terms.ravel(), size).astype(float, copy=False).reshape(shape)


gather, scatter_add = primitive(_gather), primitive(_scatter_add)
defvjp(gather, lambda y, x, index: lambda g: scatter_add(g, index, anp.shape(x)))
defvjp(scatter_add, lambda y, values, index, shape: unbroadcast_f(values, lambda g: gather(g, index)))


def positions(x: Any) -> Any:
    return np.arange(anp.size(x)).reshape(anp.shape(x))


def _dft(z: Any) -> Any:
    """Along the last axis. Which bins an inf reaches as NaN depends on the algorithm, so all are NaN."""
    return np.where(np.isfinite(z).all(-1, keepdims=True), np.fft.fft(z), complex(np.nan, np.nan))


dft = primitive(_dft)
# The DFT matrix is symmetric.
defvjp(dft, lambda y, z: lambda g: match_complex(z, dft(g)))

# x, declared to be known only to within u (absolute + relative |x|).
blur = primitive(lambda x, absolute, relative: x)
defvjp(blur, lambda y, x, absolute, relative: lambda g: g)

# x, as a constant for derivatives but not for the tape.
stop = primitive(lambda x: x)
register_notrace(VJPNode, stop)

# x, cut from the derivatives by the reference itself. Unlike `stop`, this changes them.
detach = primitive(lambda x: x)
register_notrace(VJPNode, detach)

# x, as a factor of a product. Kernels take the gradient as product / x, whose own derivative in x is two
# terms of size product / x² that cancel. So is that of the x / x here.
factor = primitive(lambda x: x)
defvjp(factor, lambda y, x: lambda g: g * over_itself(x))


def over_itself(x: Any) -> Any:
    nonzero = where(getval(x) == 0, 1.0, x)
    return nonzero / nonzero


# a b, where a zero `a` wins over an infinite `b`.
strong_product = primitive(lambda a, b: np.where(a == 0, 0.0, a * b))
defvjp(
    strong_product,
    lambda y, a, b: unbroadcast_f(a, lambda g: g * b),
    lambda y, a, b: unbroadcast_f(b, lambda g: g * a),
)


def _special(name: str, *args: Any) -> Any:
    import scipy.special  # Slow to import, and most references need none of it.

    return getattr(scipy.special, name)(*args)


def _polygamma(n: int, x: Any) -> Any:
    """SciPy steps up from a negative x by ones, so reflect: ψₙ(x) = (-1)ⁿ ψₙ(1 - x) - π dⁿ/dxⁿ cot πx."""
    of_cot = np.polynomial.Polynomial([0, 1])
    for _ in range(n):
        of_cot = of_cot.deriv() * np.polynomial.Polynomial([-np.pi, 0, -np.pi])
    mirrored = _special("polygamma", n, np.where(x < 0, 1 - x, x))
    cot = 1 / np.tan(np.pi * (x - np.round(x)))
    return np.where(x < 0, (-1) ** n * mirrored - np.pi * of_cot(cot), mirrored)


def _sigmoid(x: Any) -> Any:
    tail = np.exp(-np.abs(x))
    return np.where(x < 0, tail, 1.0) / (1 + tail)


sigmoid = primitive(_sigmoid)
defvjp(sigmoid, lambda y, x: lambda g: g * y * (1 - y))

strict_expm1 = primitive(lambda x: np.expm1(x))
defvjp(strict_expm1, lambda y, x: lambda g: g * (y + 1))

_bell = primitive(lambda x: 2 / np.sqrt(np.pi) * np.exp(-np.square(x)))
erf = primitive(lambda x: _special("erf", x))
erfc = primitive(lambda x: _special("erfc", x))
erfinv = primitive(lambda x: _special("erfinv", x))
# At -inf, C gives inf and SciPy -inf.
lgamma = primitive(lambda x: np.where(np.isinf(x), np.inf, _special("gammaln", x)))
polygamma = primitive(_polygamma)
defvjp(_bell, lambda y, x: lambda g: -2 * g * x * y)
defvjp(erf, lambda y, x: lambda g: g * _bell(x))
defvjp(erfc, lambda y, x: lambda g: -g * _bell(x))
defvjp(erfinv, lambda y, x: lambda g: g / _bell(y))
defvjp(lgamma, lambda y, x: lambda g: g * polygamma(0, x))
defvjp(polygamma, None, lambda y, n, x: lambda g: g * polygamma(n + 1, x))
