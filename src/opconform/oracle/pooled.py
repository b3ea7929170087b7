"""Rules over a whole tensor. Rounding errors mostly cancel there, and faults mostly do not.

With r = error / scale and w = expected / scale:  gain = ⟨r, w⟩ / ⟨w, w⟩,  scatter = rms(r).
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from opconform.dtypes import Dtype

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
        weights = self._scaled(value)
        return float(np.vdot(self._scaled(error), weights) / (np.vdot(weights, weights) or np.inf))

    def scatter(self, error: Any) -> float:
        return _rms(self._scaled(error))

    def resolution(self, value: Any) -> float:
        size = self.scatter(value)
        return min(self.max_gain, self.max_scatter / size) if size else np.inf

    def _scaled(self, values: Any) -> Any:
        takes_part = np.isfinite(self.scale)
        return np.asarray(values)[takes_part] / self.scale[takes_part]


def pooled(value: Any, sigma: Any, runs: Sequence[Any], takes_part: Any, dtype: Dtype) -> Pooled | None:
    """`runs` holds, for each way to compute the tensor, how its noise runs moved it, in units of u.

    The limits come from those runs, since they have the errors that elements share, as in a softmax's rows.
    """
    own = (sigma + np.abs(value))[takes_part]
    if not sigma[takes_part].any():
        return None
    # The median, so that a few large elements do not hide the many small ones.
    scale = dtype.u * (own + np.median(own[own > 0])) + dtype.tiny
    weights = value[takes_part] / scale
    weights /= np.vdot(weights, weights) or np.inf
    ways = [dtype.u * moved[:, takes_part] / scale for moved in runs]
    # Few runs may underestimate it, but errors cannot cancel better than independent ones.
    independent = float(np.linalg.norm(weights * (dtype.u * sigma[takes_part] + dtype.tiny) / scale))
    spread = max(independent, *(_rms(r @ weights) for r in ways))
    scatter = max(np.sqrt(np.mean(r**2, 1).max()) for r in ways) + _rms(dtype.tiny / scale)
    scales = np.full(value.shape, np.inf)
    scales[takes_part] = scale
    bias = BIAS * dtype.u
    max_scatter = math.hypot(bias * _rms(value[takes_part] / scale), SCATTER_SAFETY * scatter)
    max_gain = math.hypot(bias, GAIN_SAFETY * spread)
    # Where rounding is as large as the values, its second order counts, which the runs lack.
    return Pooled(scales, max_gain, max_scatter) if max_gain < 1 else None


def _rms(values: Any) -> float:
    return float(np.sqrt(np.mean(np.square(values))))
