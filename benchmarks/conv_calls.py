"""Counts what the `cupy` backend's conv2d asks of a GPU and of Python, on a machine without a GPU.

The CUDA source runs on the CPU, with a GPU's tiles. CuPy's place is taken by NumPy arrays that count the
kernels which CuPy would launch, with a product as one. Python calls inside CuPy are not counted.
Needs a C++17 compiler.
"""

import sys
from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from types import FrameType, SimpleNamespace
from typing import Any

import numpy as np

from opconform import kernels
from opconform.kernels import engine, tape
from opconform.kernels.cuda import host

FOLDER = str(Path(kernels.__file__).parent)
COLUMNS = ("launches", "broadcast products", "Python calls")
counts: Counter[str] = Counter()


def plain(a: Any) -> Any:
    return a.view(np.ndarray) if isinstance(a, Counted) else a


class Counted(np.ndarray):
    def __array_ufunc__(self, ufunc: Any, method: str, *inputs: Any, **options: Any) -> Any:
        counts["launches"] += 1
        if ufunc is np.matmul:
            if inputs[0].shape[:-2] != inputs[1].shape[:-2]:
                # CuPy lists the matrices of both operands and the result, with a kernel for each batch axis.
                counts["launches"] += 3 * (max(a.ndim for a in inputs) - 2)
                counts["broadcast products"] += 1
            # CuPy copies each operand of a batched product that is not contiguous.
            counts["launches"] += sum(a.ndim > 2 and not a.flags.c_contiguous for a in inputs)
        if "out" in options:
            options["out"] = tuple(map(plain, options["out"]))
        return getattr(ufunc, method)(*map(plain, inputs), **options).view(Counted)

    def __setitem__(self, key: Any, values: Any) -> None:
        counts["launches"] += 1
        plain(self)[key] = values

    def reshape(self, *shape: Any, **options: Any) -> Any:
        result = super().reshape(*shape, **options)
        counts["launches"] += not np.may_share_memory(result, self)
        return result

    def astype(self, *args: Any, **options: Any) -> Any:
        counts["launches"] += 1
        return super().astype(*args, **options)


def empty(shape: Any, dtype: Any) -> Any:
    return np.empty(shape, dtype).view(Counted)


def zeros(shape: Any, dtype: Any) -> Any:
    counts["launches"] += 1
    return np.zeros(shape, dtype).view(Counted)


def count_python(frame: FrameType, event: str, _: Any) -> None:
    """Calls in the kernels and in what they call, but not in the stand-ins for CuPy and the GPU."""
    caller: FrameType | None = frame
    while caller and not caller.f_code.co_filename.startswith((FOLDER, __file__)):
        caller = caller.f_back
    if event == "call" and caller and caller.f_code.co_filename not in (__file__, host.__file__):
        counts["Python calls"] += 1


def report(name: str, call: Callable[[], Any], device: host.Host) -> None:
    call()
    counts.clear()
    device.launches.clear()
    sys.setprofile(count_python)
    call()
    sys.setprofile(None)
    counts["launches"] += device.launches.total()
    print(f"{name}: " + ", ".join(f"{counts[what]} {what}" for what in COLUMNS))


def main() -> None:
    stand_in: Any = SimpleNamespace(
        ndarray=Counted, empty=empty, zeros=zeros, add=np.add, matmul=np.matmul, asarray=np.asanyarray
    )
    sys.modules["cupy"] = stand_in
    device = host.Host()
    vars(engine)["GPU"] = replace(vars(engine)["GPU"], device=device)
    shapes = {"x": (8, 64, 56, 56), "w": (64, 64, 3, 3), "b": (64,)}
    inputs = {name: zeros(shape, np.float32) for name, shape in shapes.items()}

    def conv2d(t: dict[str, Any]) -> tuple[Any]:
        return (kernels.conv2d(t["x"], t["w"], t["b"], [1, 1], [1, 1], [1, 1]),)

    gys = conv2d(inputs)
    report("conv2d", lambda: conv2d(inputs), device)
    report("conv2d with backward", lambda: tape.vjp(conv2d, inputs, gys), device)


if __name__ == "__main__":
    main()
