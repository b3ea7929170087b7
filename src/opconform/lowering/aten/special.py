"""The special functions that `ref` lacks: SciPy's values, each with its derivative."""

import math

from autograd.extend import defvjp, primitive

from opconform.definition.mended import NP as np
from opconform.lowering.graph import Array, Rule


def _from_scipy(name: str, slope: Rule) -> Rule:
    """`slope` gives the derivative from x and the value."""

    def value(x: Array) -> Array:
        import scipy.special  # Slow to import, and most references need none of it.

        return getattr(scipy.special, name)(1.0 * x)

    function: Rule = primitive(value)
    defvjp(function, lambda y, x: lambda g: g * slope(x, y))
    return function


def _over_x(x: Array, i1: Array) -> Array:
    """I₁(x) / x tends to 1/2 at 0."""
    return np.where(x == 0, 0.5, i1 / np.where(x == 0, 1.0, x))


_i0: Rule = _from_scipy("i0", lambda x, y: _i1(x))
_i1: Rule = _from_scipy("i1", lambda x, y: _i0(x) - _over_x(x, y))
_i0e: Rule = _from_scipy("i0e", lambda x, y: _i1e(x) - np.sign(x) * y)
_i1e: Rule = _from_scipy("i1e", lambda x, y: _i0e(x) - np.sign(x) * y - _over_x(x, y))

RULES: dict[str, Rule] = {
    **dict.fromkeys(("i0", "special_modified_bessel_i0"), _i0),
    **dict.fromkeys(("special_i1", "special_modified_bessel_i1"), _i1),
    "special_i0e": _i0e,
    "special_i1e": _i1e,
    "special_erfcx": _from_scipy("erfcx", lambda x, y: 2 * x * y - 2 / math.sqrt(math.pi)),
    "special_log_ndtr": _from_scipy("log_ndtr", lambda x, y: np.exp(-y - x * x / 2) / math.sqrt(2 * math.pi)),
}
