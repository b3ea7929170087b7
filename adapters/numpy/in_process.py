"""NumPy, for a check in the caller's process."""

from __future__ import annotations

from typing import Any, ClassVar, Mapping, Sequence

import numpy as np

from opconform.api.host import Host
from opconform.worker.arrays import ArraysAdapter


class Adapter(ArraysAdapter, Host):
    routes: ClassVar[Mapping[str, Sequence[str]]] = {"forward": [""]}
    why_no_variable = "a kernel on NumPy arrays has no derivatives"

    def is_tensor(self, value: Any) -> bool:
        return isinstance(value, (np.ndarray, np.generic, int, float))

    def is_input(self, value: Any) -> bool:
        return isinstance(value, np.ndarray)

    def dtype_of(self, tensor: Any) -> str:
        return np.asarray(tensor).dtype.name

    def strides_of(self, tensor: Any) -> tuple[int, tuple[int, ...]]:
        strides = tuple(stride // tensor.itemsize for stride in tensor.strides)
        return sum((1 - n) * stride for n, stride in zip(tensor.shape, strides) if stride < 0), strides

    def is_variable(self, tensor: Any) -> bool:
        return False
