"""Rules over a whole tensor. Rounding errors mostly cancel there, and faults mostly do not.

With r = error / scale and w = expected / scale:  gain = ⟨r, w⟩ / ⟨w, w⟩,  scatter = rms(r).
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, fields
from typing import Any

import numpy as np

from opconform.dtypes import Dtype
from opconform.oracle.chunks import chunks, median

# In units of u. A kernel may round constants that the reference lacks, such as log₂e, which scale all alike.
BIAS = 2.0
# In standard deviations of the noise runs. Real rounding is at most 0.42 times as large as their noise.
GAIN_SAFETY = 3.0
# Over the largest of the noise runs. A kernel may use a formula that rounds more often than the reference.
SCATTER_SAFETY = 2.5


@dataclass(frozen=True)
class Pooled:
    # The size of each element's rounding error; inf for one that takes no part.
    scale: Any
    max_gain: float
    max_scatter: float

    def gain(self, value: Any, error: Any) -> float:
        """By what share of themselves the values are too large."""
        products = squares = 0.0
        for w, r in self._scaled(value, error):
            products, squares = products + np.vdot(r, w), squares + np.vdot(w, w)
        return float(products / (squares or np.inf))

    def scatter(self, error: Any) -> float:
        count, squares = np.sum([(r.size, np.vdot(r, r)) for (r,) in self._scaled(error)], 0)
        return math.sqrt(squares / count)

    def ratio(self, value: Any, actual: Any) -> float:
        """Of the worse of gain and scatter to its limit, in one pass."""
        sums = np.zeros(4)
        with np.errstate(invalid="ignore"):
            for w, found in self._scaled(value, actual):
                r = found - w
                sums += r.size, np.vdot(r, r), np.vdot(r, w), np.vdot(w, w)
        count, squares, products, weight = sums.tolist()
        gain = products / (weight or math.inf)
        return max(abs(gain) / self.max_gain, math.sqrt(squares / count) / self.max_scatter)

    def resolution(self, value: Any) -> float:
        size = self.scatter(value)
        return min(self.max_gain, self.max_scatter / size) if size else np.inf

    def _scaled(self, *tensors: Any) -> Iterator[list[Any]]:
        for scale, *parts in chunks(self.scale, *tensors):
            takes_part = _selection(np.isfinite(scale))
            yield [np.divide(part[takes_part], scale[takes_part], dtype=float) for part in parts]


@dataclass(frozen=True)
class Moments:
    """Sums over the elements that take part. Those of a tensor's blocks add up to the tensor's."""

    count: int
    # ⟨w, w⟩
    weight: float
    # ⟨r, w⟩ and ⟨r, r⟩, for each way to compute the tensor and each noise run.
    gains: Any
    squares: Any
    # The least variance of ⟨r, w⟩. Few runs may underestimate it, but errors cannot cancel better than
    # independent ones, whether of elements or of blocks.
    variance: float
    # ⟨r, r⟩ as σ and as underflow would have it.
    expected_squares: float
    underflow: float

    def __add__(self, other: "Moments") -> "Moments":
        return Moments(*(getattr(self, f.name) + getattr(other, f.name) for f in fields(self)))

    def rules(self, scale: Any, dtype: Dtype) -> Pooled | None:
        spread = math.sqrt(max(self.variance, np.mean(self.gains**2, 1).max())) / (self.weight or np.inf)
        largest = max(self.squares.max(), self.expected_squares)
        scatter = math.sqrt(largest / self.count) + math.sqrt(self.underflow / self.count)
        bias = BIAS * dtype.u
        max_scatter = math.hypot(bias * math.sqrt(self.weight / self.count), SCATTER_SAFETY * scatter)
        max_gain = math.hypot(bias, GAIN_SAFETY * spread)
        # Where rounding is as large as the values, its second order counts, which the runs lack.
        return Pooled(scale, max_gain, max_scatter) if max_gain < 1 else None


def moments(
    value: Any, sigma: Any, runs: Sequence[Any], takes_part: Any, dtype: Dtype
) -> tuple[Any, Moments] | None:
    """With each element's scale.

    `runs` holds, for each way to compute the tensor, how its noise runs moved it, in units of u. The limits
    come from those, since they have the errors that elements share, as in a softmax's rows.
    """
    scales, part = np.full(value.size, np.inf), _selection(np.ravel(takes_part))
    shape, value, sigma = value.shape, value.ravel()[part], sigma.ravel()[part]
    if not sigma.any():
        return None
    own = sigma + np.abs(value)
    # The median, so that a few large elements do not hide the many small ones.
    scale = scales[part] = dtype.u * (own + median(own[own > 0])) + dtype.tiny
    w, per_u = value / scale, dtype.u / scale
    ways = [moved.reshape(len(moved), -1)[:, part] * per_u for moved in runs]
    gains = np.array([r @ w for r in ways])
    rounding, underflow = sigma * per_u, dtype.tiny / scale
    independent = _squares(w * (rounding + underflow))
    return scales.reshape(shape), Moments(
        value.size,
        _squares(w),
        gains,
        np.array([np.einsum("ij,ij->i", r, r) for r in ways]),
        max(independent, np.mean(gains**2, 1).max()),
        _squares(rounding),
        _squares(underflow),
    )


def _selection(mask: Any) -> Any:
    """Indexing by a mask copies, and most often all elements are wanted."""
    return slice(None) if mask.all() else mask


def _squares(values: Any) -> float:
    return float(np.vdot(values, values))
