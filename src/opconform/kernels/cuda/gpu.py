"""Runs the CUDA source on a GPU, through CuPy. Importing this needs neither."""

import functools
from collections.abc import Sequence
from typing import Any

import numpy as np

from opconform.kernels.arrays import Array
from opconform.kernels.cuda.launch import THREADS, CudaEngine, source

NVRTC_OPTIONS = ("--std=c++17",)


@functools.cache
def _kernel(name: str, dtype: str) -> Any:
    import cupy

    return cupy.RawKernel(source(dtype), name, options=NVRTC_OPTIONS)


class _Gpu:
    max_blocks = 1 << 16

    def address(self, a: Array) -> int:
        return int(a.data.ptr)

    def launch(self, kernel: str, dtype: str, blocks: int, arguments: Sequence[bytes]) -> None:
        # CuPy passes a NumPy array of one element by value, whatever its dtype.
        by_value = tuple(np.frombuffer(bytearray(raw), f"V{len(raw)}") for raw in arguments)
        _kernel(kernel, dtype)((blocks,), (THREADS,), by_value)


GPU = CudaEngine(_Gpu(), scratch_bytes=256 << 20)
