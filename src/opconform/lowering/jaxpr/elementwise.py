"""Primitives that work element by element."""

from typing import Any

from opconform.definition import ref
from opconform.definition.mended import NP as np
from opconform.definition.primitives import detach, strong_product

_AWAY_FROM_ZERO = 0


def is_float(x: Any) -> bool:
    return bool(np.result_type(x).kind in "fc")


def _convert(x: Any, *, new_dtype: Any) -> Any:
    """The walk gives each result its dtype. But a float saturates, where an integer wraps."""
    if new_dtype.kind not in "iu" or not is_float(x):
        return x
    limits = np.iinfo(new_dtype)
    return np.clip(np.nan_to_num(np.trunc(x)), limits.min, np.nextafter(limits.max + 1.0, 0))


def _divide(a: Any, b: Any) -> Any:
    return np.divide(a, b) if is_float(a) else (a - _remainder(a, b)) // b


def _remainder(a: Any, b: Any) -> Any:
    return np.fmod(a, b) if is_float(a) else np.sign(a) * (np.abs(a) % np.abs(b))


def _round(x: Any, *, rounding_method: int) -> Any:
    if rounding_method == _AWAY_FROM_ZERO:
        return np.trunc(x) + np.trunc(2 * (x - np.trunc(x)))
    return np.rint(x)


def _select(which: Any, *cases: Any) -> Any:
    chosen = cases[0]
    for index, case in enumerate(cases[1:], 1):
        chosen = np.where(which == index, case, chosen)
    return chosen


def _sorts_before(a: Any, b: Any) -> Any:
    """In the order of a sort, where NaN comes last."""
    return np.less(a, b) | (np.isnan(b) & ~np.isnan(a))


def _shift_right_logical(x: Any, bits: Any) -> Any:
    if np.any(x < 0):
        raise ValueError("the result for a negative number depends on its width")
    return x >> bits


_SAME_NAME = """
    abs add cbrt ceil conj cos cosh exp exp2 expm1 floor imag log log1p real sign sin sinh sqrt square
    tan tanh hypot logaddexp signbit
"""
RULES: dict[str, Any] = {
    **{name: getattr(np, name) for name in _SAME_NAME.split()},
    **{name: getattr(np, f"arc{name[1:]}") for name in ("acos", "asin", "atan", "acosh", "asinh", "atanh")},
    "atan2": np.arctan2,
    "add_any": np.add,
    "sub": np.subtract,
    "mul": np.multiply,
    "div": _divide,
    "rem": _remainder,
    "neg": np.negative,
    "pow": np.power,
    "integer_pow": lambda x, *, y: np.power(x, y),
    "rsqrt": lambda x: 1 / np.sqrt(x),
    "max": np.maximum,
    "min": np.minimum,
    "clamp": lambda low, x, high: np.clip(x, low, high),
    "round": _round,
    "complex": lambda real, imag: real + 1j * imag,
    "logistic": ref.sigmoid,
    "erf": ref.erf,
    "erfc": ref.erfc,
    "erf_inv": ref.erfinv,
    "lgamma": ref.lgamma,
    "digamma": lambda x: ref.polygamma(0, x),
    "polygamma": lambda n, x: ref.polygamma(int(np.ravel(n)[0]), x),
    "xlogy": lambda x, y: strong_product(x, np.log(y)),
    "xlog1py": lambda x, y: strong_product(x, np.log1p(y)),
    "eq": np.equal,
    "ne": np.not_equal,
    "lt": np.less,
    "le": np.less_equal,
    "gt": np.greater,
    "ge": np.greater_equal,
    "lt_to": _sorts_before,
    "le_to": lambda a, b: ~_sorts_before(b, a),
    "is_finite": np.isfinite,
    "not": np.invert,
    "and": np.bitwise_and,
    "or": np.bitwise_or,
    "xor": np.bitwise_xor,
    "shift_left": np.left_shift,
    "shift_right_arithmetic": np.right_shift,
    "shift_right_logical": _shift_right_logical,
    "select_n": _select,
    "convert_element_type": _convert,
    "copy": lambda x: x,
    "stop_gradient": detach,
}
