"""The kernels under test."""

from typing import Any

import numpy as np


def smooth_abs(x: Any, width: float) -> Any:
    return np.hypot(x, width)


def slope(x: Any, width: float) -> Any:
    return x / smooth_abs(x, width)


def curvature(x: Any, width: float) -> Any:
    y = smooth_abs(x, width)
    return (width / y) ** 2 / y
