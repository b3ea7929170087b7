"""The `cupy` backend's CUDA source and launch code, built for the CPU and run on NumPy arrays."""

from __future__ import annotations

from typing import Any, Mapping, Sequence

from opconform.kernels.cuda import host
from opconform.kernels.engine import using
from opconform.worker.adapter import Call, Unavailable, Unsupported
from opconform.worker.arrays import ArraysAdapter


class Adapter(ArraysAdapter):
    def __init__(self, options: Mapping[str, Any]) -> None:
        super().__init__(options)
        try:
            host.build("float32")
        except OSError as error:
            raise Unavailable(str(error), "install a C++17 compiler as c++, or name one in CXX") from None

    def compute(self, call: Call) -> Sequence[Any]:
        device = host.Host()
        with using(host.engine(device)):
            results = super().compute(call)
        if device.launches:
            return results
        # Without a launch, a right result would be NumPy's and prove nothing.
        if any(tensor.size == 0 for tensor in call.tensors.values()):
            raise Unsupported("an empty input launches no CUDA kernel")
        raise RuntimeError("the call launched no CUDA kernel")
