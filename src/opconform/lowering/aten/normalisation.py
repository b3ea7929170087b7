"""Normalisations, in the catalogue's formulas.

Each also gives the mean and the reciprocal deviation, which have no derivative in a layer or batch norm.
"""

from collections.abc import Sequence
from typing import Any

from opconform.definition.mended import NP as np
from opconform.definition.primitives import detach
from opconform.lowering.graph import Array, Rule


def _standardised(x: Array, axes: tuple[int, ...], eps: float) -> tuple[Array, Array, Rule]:
    mean = np.mean(x, axes, keepdims=True)
    centred = x - mean
    deviation = np.sqrt(np.mean(centred**2, axes, keepdims=True) + eps)
    return centred / deviation, mean, lambda: 1 / deviation


def _affine(y: Array, w: Array, b: Array = None) -> Array:
    y = y if w is None else y * w
    return y if b is None else y + b


def _by_channel(x: Array, *vectors: Array) -> list[Array]:
    return [v if v is None else np.reshape(v, (-1,) + (1,) * (np.ndim(x) - 2)) for v in vectors]


def _layer(x: Array, shape: Sequence[int], w: Array, b: Array, eps: float) -> tuple[Any, ...]:
    y, mean, scale = _standardised(x, tuple(range(-len(shape), 0)), eps)
    return _affine(y, w, b), lambda: detach(mean), lambda: detach(scale())


def _group(
    x: Array, w: Array, b: Array, batch: int, channels: int, area: int, groups: int, eps: float
) -> tuple[Any, ...]:
    y, mean, scale = _standardised(np.reshape(x, (batch, groups, channels // groups * area)), (2,), eps)
    y = _affine(np.reshape(y, np.shape(x)), *_by_channel(x, w, b))
    return y, lambda: mean[..., 0], lambda: scale()[..., 0]


def _batch(
    x: Array, w: Array, b: Array, mean: Array, var: Array, training: bool, momentum: float, eps: float
) -> tuple[Any, ...]:
    """The last two results are the running statistics, which the op overwrites."""
    w, b, centre, spread = _by_channel(x, w, b, mean, var)
    if not training:
        return _affine((x - centre) / np.sqrt(spread + eps), w, b), np.zeros(0), np.zeros(0), mean, var
    axes = (0, *range(2, np.ndim(x)))
    y, centre, scale = _standardised(x, axes, eps)
    return (
        _affine(y, w, b),
        lambda: detach(np.ravel(centre)),
        lambda: detach(np.ravel(scale())),
        lambda: detach((1 - momentum) * mean + momentum * np.ravel(centre)),
        lambda: detach((1 - momentum) * var + momentum * np.var(x, axes, ddof=1)),
    )


def _batch_with_update(x: Array, w: Array, b: Array, mean: Array, var: Array, *rates: float) -> Any:
    found = _batch(x, w, b, mean, var, True, *rates)
    return *found[:3], np.zeros(0), *found[3:]


def _batch_of_either_overload(x: Array, w: Array, b: Array, *rest: Any) -> Any:
    """One has no running statistics."""
    *statistics, training, momentum, eps = rest
    mean, var = statistics or (None, None)
    return _batch(x, w, b, mean, var, training, momentum, eps)


def _weight(v: Array, g: Array, axis: int) -> tuple[Array, Array]:
    others = tuple(a for a in range(np.ndim(v)) if a != axis % np.ndim(v))
    norm = np.sqrt(np.sum(v * v, others, keepdims=True))
    return v * (g / norm), norm


RULES: dict[str, Rule] = {
    "native_layer_norm": _layer,
    "native_group_norm": _group,
    "native_batch_norm": _batch,
    "_native_batch_norm_legit": _batch_of_either_overload,
    "_batch_norm_with_update": _batch_with_update,
    "_weight_norm_interface": _weight,
}
