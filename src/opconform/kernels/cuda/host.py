"""Runs the CUDA source on the CPU, over NumPy arrays. This tests its logic; it cannot show a race."""

import ctypes
import functools
import os
import shlex
import subprocess
import tempfile
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from opconform.kernels.arrays import Array
from opconform.kernels.cuda.launch import THREADS, CudaEngine, kernel_names, packaged, source


@functools.cache
def build(dtype: str) -> ctypes.CDLL:
    """Compile with $CXX, or else c++."""
    text = "\n".join([packaged("host.h"), source(dtype), *(f"LAUNCHER({name})" for name in kernel_names())])
    compiler = shlex.split(os.environ.get("CXX", "c++"))
    with tempfile.TemporaryDirectory() as folder:
        library = Path(folder, "kernels.so")
        command = [*compiler, "-std=c++17", "-O1", "-shared", "-fPIC", "-x", "c++", "-", "-o", str(library)]
        done = subprocess.run(command, input=text, text=True, capture_output=True)
        if done.returncode:
            raise OSError(f"{shlex.join(compiler)} could not build the CUDA source:\n{done.stderr}")
        return ctypes.CDLL(str(library))


class Host:
    # Few blocks, so that small cases go round the kernels' grid-stride loops.
    max_blocks = 2

    def __init__(self) -> None:
        self.launches: Counter[str] = Counter()

    def address(self, a: Array) -> int:
        return int(a.ctypes.data)

    def by_value(self, raw: bytes) -> bytes:
        return raw

    def launch(self, kernel: str, dtype: str, blocks: int, arguments: Sequence[bytes]) -> None:
        launcher = build(dtype)[f"launch_{kernel}"]
        launcher.restype = ctypes.c_bool
        count = len(arguments)
        pointers = (ctypes.c_char_p * count)(*arguments)
        sizes = (ctypes.c_size_t * count)(*map(len, arguments))
        if not launcher(blocks, THREADS, ctypes.c_size_t(count), pointers, sizes):
            raise TypeError(f"arguments of {list(sizes)} bytes do not fit the CUDA kernel {kernel}")
        self.launches[kernel] += 1


def engine(host: Host) -> CudaEngine:
    # Little scratch memory, so that small cases are split into tiles.
    return CudaEngine(host, scratch_bytes=16 << 10)
