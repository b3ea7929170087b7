"""Arithmetic, functions, comparisons and logic."""

import math
import operator
from typing import Any

import numpy

from opconform.definition import ref
from opconform.definition.mended import NP as np
from opconform.lowering.formulas import broadcast
from opconform.lowering.graph import Array, Rule


def scaled(x: Array, factor: Any) -> Array:
    """A factor of 1 adds no step, and so no rounding."""
    return x if factor == 1 else x * factor


def _on_numbers(rule: Rule) -> Rule:
    """NumPy subtracts no booleans, and takes their sine in float16."""

    def number(x: Any) -> Any:
        return x.astype(numpy.int64) if isinstance(x, numpy.ndarray) and x.dtype == bool else x

    return lambda *args, **kwargs: rule(*map(number, args), **kwargs)


def _is_whole(*operands: Array) -> bool:
    return all(np.result_type(x).kind in "iub" for x in operands)


def _divide(a: Array, b: Array, rounding_mode: str | None = None) -> Array:
    if rounding_mode == "trunc":
        return (a - numpy.fmod(a, b)) // b if _is_whole(a, b) else np.trunc(a / b)
    return np.floor_divide(a, b) if rounding_mode == "floor" else a / b


def _remainder(a: Array, b: Array, rounding_mode: str) -> Array:
    if rounding_mode == "trunc" and not _is_whole(a, b):
        return np.fmod(a, b)
    quotient = _divide(a, b, rounding_mode)
    return a - np.where(quotient == 0, 0, b) * quotient


def _power(x: Array, p: Array) -> Array:
    if _is_whole(x, p):
        return numpy.where(p < 0, (abs(x) == 1) * x ** (p % 2), x ** abs(p))
    # PyTorch takes these as roots, which differ from powers at -inf.
    if isinstance(p, float) and abs(p) == 0.5:
        return np.sqrt(x) if p > 0 else 1 / np.sqrt(x)
    return np.power(x, p)


def _log_add_exp(a: Array, b: Array) -> Array:
    shape = numpy.broadcast_shapes(np.shape(a), np.shape(b))
    total = ref.logsumexp(np.stack([broadcast(a, shape), broadcast(b, shape)]), 0)
    infinite = np.isinf(top := np.maximum(a, b))
    return np.where(infinite, top, total) if infinite.any() else total


def _times_log(x: Array, y: Array, log: Rule) -> Array:
    """Zero where x is, whatever the logarithm."""
    return x * log(np.where((x == 0) & ~np.isfinite(log(y)) & ~np.isnan(y), 1.0, y))


def _nan_to_num(x: Array, nan: float | None, posinf: float, neginf: float) -> Array:
    return np.where(np.isnan(x), nan or 0, np.where(np.isinf(x), np.where(x > 0, posinf, neginf), x))


def _logit(x: Array, eps: float | None = None) -> Array:
    x = x if eps is None else np.where(x < eps, eps, np.where(x > 1 - eps, 1 - eps, x))
    return np.log(x / (1 - x))


def _fraction_and_exponent(x: Array) -> tuple[Array, Array]:
    below = np.where(np.isfinite(x) & (x != 0), np.floor(np.log2(np.abs(x))), -1)
    # The logarithm may have been rounded up to a whole number.
    below = below - ((x != 0) & (np.abs(x) < 2.0**below))
    return x / 2.0**below / 2, below + 1


def _sign(x: Array) -> Array:
    return x / np.where(x == 0, 1.0, np.abs(x)) if np.iscomplexobj(x) else 1 * (x > 0) - 1 * (x < 0)


_FUNCTIONS = """
    abs ceil cos cosh deg2rad exp exp2 floor fmax fmin hypot log log10 log1p log2 logaddexp2 maximum minimum
    rad2deg sin sinh sqrt tan tanh trunc
"""
_ARITHMETIC: dict[str, Rule] = {
    **{name: getattr(np, name) for name in _FUNCTIONS.split()},
    **{f"a{name}": getattr(np, f"arc{name}") for name in ("cos", "cosh", "sin", "sinh", "tan", "tan2")},
    "add": lambda a, b, alpha=1: a + scaled(b, alpha),
    "sub": lambda a, b, alpha=1: a - scaled(b, alpha),
    "rsub": lambda a, b, alpha=1: b - scaled(a, alpha),
    "mul": operator.mul,
    "neg": operator.neg,
    "div": _divide,
    "floor_divide": np.floor_divide,
    "fmod": lambda a, b: _remainder(a, b, "trunc"),
    "remainder": lambda a, b: _remainder(a, b, "floor"),
    "pow": _power,
    "reciprocal": lambda x: 1 / x,
    "rsqrt": lambda x: 1 / np.sqrt(x),
    "addcmul": lambda x, a, b, value=1: x + scaled(a * b, value),
    "addcdiv": lambda x, a, b, value=1: x + scaled(a / b, value),
    "lerp": lambda a, b, weight: a + weight * (b - a),
    "ldexp": lambda x, n: x * 2.0**n,
    "frexp": _fraction_and_exponent,
    "atanh": lambda x: (np.log1p(x) - np.log1p(-x)) / 2,
    "expm1": ref.strict_expm1,
    "erf": ref.erf,
    "erfc": ref.erfc,
    "erfinv": ref.erfinv,
    "lgamma": ref.lgamma,
    "digamma": lambda x: ref.polygamma(0, x),
    "polygamma": ref.polygamma,
    "logaddexp": _log_add_exp,
    "logit": _logit,
    "sinc": np.sinc,
    "xlogy": lambda x, y: _times_log(x, y, np.log),
    "special_xlog1py": lambda x, y: _times_log(x, y, np.log1p),
    "special_entr": lambda x: np.where(x < 0, -math.inf, -_times_log(x, x, np.log)),
    "special_ndtri": lambda p: math.sqrt(2) * ref.erfinv(2 * p - 1),
    "round": lambda x, decimals=0: np.round(x, decimals),
    "frac": lambda x: x - np.trunc(x),
    "sign": _sign,
    "sgn": _sign,
    "copysign": lambda a, b: np.where(np.signbit(a) == np.signbit(b), a, -a),
    "heaviside": lambda x, at_zero: np.where(x == 0, at_zero, 1 * (x > 0)),
    "nan_to_num": _nan_to_num,
    "clamp": lambda x, low=None, high=None: np.clip(x, low, high),
    "clamp_min": np.maximum,
    "clamp_max": np.minimum,
    "gcd": numpy.gcd,
    "lcm": numpy.lcm,
}

_TESTS = "isinf isnan isneginf isposinf signbit logical_and logical_not logical_or logical_xor"
RULES: dict[str, Rule] = {
    **{name: _on_numbers(rule) for name, rule in _ARITHMETIC.items()},
    **{name: getattr(operator, name) for name in ("eq", "ne", "lt", "le", "gt", "ge")},
    **{name: getattr(np, name) for name in _TESTS.split()},
    **{f"bitwise_{name}": getattr(numpy, f"bitwise_{name}") for name in ("and", "or", "xor", "not")},
    **dict.fromkeys(("bitwise_left_shift", "__lshift__"), numpy.left_shift),
    **dict.fromkeys(("bitwise_right_shift", "__rshift__"), numpy.right_shift),
    "where": np.where,
    "masked_fill": lambda x, mask, value: np.where(mask, value, x),
}
