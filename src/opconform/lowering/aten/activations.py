"""Activations, softmax and attention, in the catalogue's formulas."""

import math

import numpy

from opconform.definition import ref
from opconform.definition.mended import NP as np
from opconform.lowering.aten.elementwise import scaled
from opconform.lowering.aten.reductions import lined, log_sum_exp
from opconform.lowering.graph import Array, Rule


def _elu(x: Array, alpha: float = 1, scale: float = 1, input_scale: float = 1) -> Array:
    negative = scaled(np.where(x > 0, 0.0, x), input_scale)
    return scaled(np.where(x > 0, x, alpha * np.expm1(negative)), scale)


def _gelu(x: Array, approximate: str = "none") -> Array:
    if approximate == "tanh":
        return x / 2 * (1 + np.tanh(math.sqrt(2 / math.pi) * (x + 0.044715 * x**3)))
    return x / 2 * (1 + ref.erf(x / math.sqrt(2)))


def _glu(x: Array, axis: int) -> Array:
    value, gate = np.split(x, 2, axis % np.ndim(x))
    return value * ref.sigmoid(gate)


def _softplus(x: Array, beta: float, threshold: float) -> Array:
    return np.where(beta * x > threshold, x, np.logaddexp(0.0, beta * x) / beta)


def _log_softmax(x: Array, axis: int) -> Array:
    shifted = ref.shift(x, axis)
    return shifted - np.log(np.sum(np.exp(shifted), axis, keepdims=True))


def _attention_weights(scores: Array, axis: int) -> Array:
    """As fused kernels rebuild them in their backward pass. A row that is all masked gets zeros."""
    masked = numpy.all(np.isneginf(scores), axis, keepdims=True)
    scores = np.where(masked, 0.0, scores)
    return np.where(masked, 0.0, np.exp(scores - ref.logsumexp(scores, axis, True)))


def _attention(
    q: Array, k: Array, v: Array, _dropout: float, is_causal: bool, attn_mask: Array, scale: float | None
) -> tuple[Array, Rule]:
    if (group := np.shape(q)[1] // np.shape(k)[1]) > 1:
        k, v = np.repeat(k, group, 1), np.repeat(v, group, 1)
    scores = q @ np.swapaxes(k, -1, -2) * (np.shape(q)[-1] ** -0.5 if scale is None else scale)
    scores = scores if attn_mask is None else scores + attn_mask
    if is_causal:
        scores = np.where(np.tri(*np.shape(scores)[-2:], dtype=bool), scores, -math.inf)
    return _attention_weights(scores, -1) @ v, lambda: log_sum_exp(scores, [-1])


def _leaky(x: Array, slope: Array) -> Array:
    return np.where(x > 0, x, slope * x)


RULES: dict[str, Rule] = {
    "relu": lambda x: np.maximum(x, 0),
    "sigmoid": lambda x: ref.sigmoid(x + 0 if np.result_type(x).kind == "b" else x),
    "silu": lambda x: x * ref.sigmoid(x),
    "mish": lambda x: x * np.tanh(np.logaddexp(0.0, x)),
    "gelu": _gelu,
    "glu": _glu,
    "elu": _elu,
    "celu": lambda x, alpha: _elu(x, alpha, 1, 1 / alpha),
    "leaky_relu": _leaky,
    "_prelu_kernel": _leaky,
    "rrelu_with_noise": lambda x, noise, low, high, _training, _generator: (
        _leaky(x, (low + high) / 2),
        noise,
    ),
    "softplus": _softplus,
    "log_sigmoid_forward": lambda x: -np.logaddexp(0.0, -x),
    "hardtanh": np.clip,
    "hardsigmoid": lambda x: np.clip(x + 3, 0, 6) / 6,
    "hardswish": lambda x: x * (np.clip(x + 3, 0, 6) / 6),
    "hardshrink": lambda x, bound: np.where(np.abs(x) <= bound, 0.0, x),
    "softshrink": lambda x, bound: np.where(np.abs(x) <= bound, 0.0, x - bound * np.sign(x)),
    "threshold": lambda x, threshold, value: np.where(x <= threshold, value, x),
    "_softmax": lambda x, axis, _half_to_float: lined(ref.softmax)(x, axis),
    "_log_softmax": lambda x, axis, _half_to_float: lined(_log_softmax)(x, axis),
    "_safe_softmax": lined(_attention_weights),
    "_scaled_dot_product_flash_attention_for_cpu": _attention,
}
