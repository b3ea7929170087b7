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


@functools.cache
def _opaque(size: int) -> Any:
    return np.dtype((np.void, size))


class _Gpu:
    max_blocks = 1 << 16

    def address(self, a: Array) -> int:
        return int(a.data.ptr)

    def by_value(self, raw: bytes) -> Any:
        # CuPy passes a NumPy array of one element by value, whatever its dtype.
        return np.frombuffer(bytearray(raw), _opaque(len(raw)))

    def launch(self, kernel: str, dtype: str, blocks: int, arguments: Sequence[Any]) -> None:
        _kernel(kernel, dtype)((blocks,), (THREADS,), tuple(arguments))


GPU = CudaEngine(_Gpu(), scratch_bytes=256 << 20)
