"""Losses, in the catalogue's formulas."""

import enum

import numpy

from opconform.definition.mended import NP as np
from opconform.lowering.graph import Array, Rule


class Reduction(enum.IntEnum):
    NONE, MEAN, SUM = range(3)


def _reduced(loss: Array, reduction: int, weight: Array = None) -> Array:
    loss = loss if weight is None else loss * weight
    return loss if reduction == Reduction.NONE else (np.mean if reduction == Reduction.MEAN else np.sum)(loss)


def _likelihood(
    log_p: Array, target: Array, weight: Array, reduction: int, ignore_index: int
) -> tuple[Array, Array]:
    axis = min(1, np.ndim(log_p) - 1)
    target = target if axis else target.reshape(())
    counted = target != ignore_index
    key = list(numpy.indices(target.shape, sparse=True))
    key.insert(axis, classes := target * counted)
    loss = -log_p[tuple(key)]
    loss = np.where(counted, loss if weight is None else loss * weight[classes], 0.0)
    total = np.sum(counted if weight is None else np.where(counted, weight[classes], 0.0))
    if reduction == Reduction.NONE:
        return loss, 0.0 if axis else total
    return np.sum(loss) / total if reduction == Reduction.MEAN else np.sum(loss), total


def _logistic(x: Array, target: Array, weight: Array, pos_weight: Array, reduction: int) -> Array:
    # -log(1 - sigmoid(x)) = x - log(sigmoid(x))
    softplus = np.logaddexp(0.0, -x)
    softplus = softplus if pos_weight is None else (1 + (pos_weight - 1) * target) * softplus
    return _reduced((1 - target) * x + softplus, reduction, weight)


# PyTorch's bound on each logarithm of a binary cross entropy.
_LEAST_LOG = -100.0


def _binary(p: Array, target: Array, weight: Array, reduction: int) -> Array:
    hit, miss = (np.maximum(log, _LEAST_LOG) for log in (np.log(p), np.log1p(-p)))
    return _reduced((target - 1) * miss - target * hit, reduction, weight)


def _huber(d: Array, delta: float) -> Array:
    return np.where(np.abs(d) <= delta, d * d / 2, delta * (np.abs(d) - delta / 2))


RULES: dict[str, Rule] = {
    "nll_loss_forward": _likelihood,
    "nll_loss2d_forward": _likelihood,
    "binary_cross_entropy_with_logits": _logistic,
    "binary_cross_entropy": _binary,
    "mse_loss": lambda x, target, reduction: _reduced((x - target) ** 2, reduction),
    "huber_loss": lambda x, target, reduction, delta: _reduced(_huber(x - target, delta), reduction),
    "smooth_l1_loss": lambda x, target, reduction, beta: _reduced(
        _huber(x - target, beta) / beta if beta else np.abs(x - target), reduction
    ),
    "soft_margin_loss": lambda x, target, reduction: _reduced(np.logaddexp(0.0, -x * target), reduction),
}
