"""Losses, in the catalogue's formulas."""

import enum
import math

import numpy

from opconform.definition.mended import NP as np
from opconform.lowering.aten.reductions import log_sum_exp
from opconform.lowering.formulas import padded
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


def _ctc(
    log_p: Array, targets: Array, frames: Array, lengths: Array, blank: int, _zero_infinity: bool
) -> Array:
    """Graves' forward recursion, over each target with a blank around every label."""
    frames, lengths = (numpy.reshape(counts, (-1, 1)) for counts in (frames, lengths))
    states = numpy.arange(2 * lengths.max() + 1)
    labels = numpy.full((len(lengths), len(states)), blank)
    is_used = numpy.arange(targets.shape[-1]) < (lengths if targets.ndim == 2 else lengths.sum())
    labels[(states % 2 == 1) & (states < 2 * lengths)] = targets[is_used]
    may_skip = labels != padded(labels, [(2, -2)], blank)
    paths = numpy.where(states == 0, 0.0, -math.inf) + numpy.zeros(labels.shape)
    for t in range(frames.max()):
        one, two = (padded(paths, [(k, -k)], -math.inf) for k in (1, 2))
        arriving = log_sum_exp(np.stack([paths, one, np.where(may_skip, two, -math.inf)]), 0)
        paths = np.where(t < frames, arriving + np.take_along_axis(log_p[t], labels, 1), paths)
    is_end = (states == 2 * lengths) | (states == 2 * lengths - 1)
    return -log_sum_exp(np.where(is_end, paths, -math.inf), 1)


RULES: dict[str, Rule] = {
    "_ctc_loss": _ctc,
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
