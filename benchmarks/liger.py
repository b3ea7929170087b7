"""Checks three of Liger Kernel's ops against plain references, on the CPU under Triton's interpreter.

pip install --no-deps --target /some/folder liger-kernel==0.8.5
PYTHONPATH=/some/folder python benchmarks/liger.py

Exits 1 unless the faults that it finds are exactly those of FAULTS.
"""

import os

os.environ["TRITON_INTERPRET"] = "1"  # Read when Triton is imported.

import sys
import tempfile
from pathlib import Path
from typing import Any

import numpy as np
import torch
import torch.nn.functional as F
import triton.language as tl
from liger_kernel import ops
from triton.runtime import interpreter

import opconform
from opconform import results
from opconform.report.faults import Fault, find_faults

CHECKS = "forward", "backward", "double_backward"
FAULTS = [
    # It copies logits whose last stride is not 1. The copy requires no gradient, so the kernel writes none
    # into it, and backward returns the logits themselves.
    ("cross_entropy", "backward"),
    # Autograd cannot see into a Triton kernel, and no backward pass is marked once_differentiable, so
    # second derivatives are wrong without an error.
    ("rms_norm", "double_backward"),
    ("swiglu", "double_backward"),
    ("cross_entropy", "double_backward"),
]


def adapt_interpreter() -> None:
    """Two things that Liger's kernels have on a GPU: libdevice's rsqrt, and float arguments as tensors."""
    convert = interpreter._implicit_cvt

    def as_compiled(argument: Any) -> Any:
        if not isinstance(argument, float):
            return convert(argument)
        return tl.tensor(interpreter.TensorHandle(np.array([argument], np.float32), tl.float32), tl.float32)

    interpreter._implicit_cvt = as_compiled
    ops.rms_norm.rsqrt = lambda x: tl.rsqrt(x)


def rms_norm(x: torch.Tensor, w: torch.Tensor) -> torch.Tensor:
    return ops.LigerRMSNormFunction.apply(x, w, 1e-6)


def plain_rms_norm(x: torch.Tensor, w: torch.Tensor) -> torch.Tensor:
    wide = x.float()
    return w * (wide * torch.rsqrt(wide.pow(2).mean(-1, keepdim=True) + 1e-6)).to(x.dtype)


def swiglu(gate: torch.Tensor, up: torch.Tensor) -> torch.Tensor:
    return ops.LigerSiLUMulFunction.apply(gate, up)


def plain_swiglu(gate: torch.Tensor, up: torch.Tensor) -> torch.Tensor:
    return F.silu(gate) * up


def cross_entropy(logits: torch.Tensor, target: torch.Tensor) -> torch.Tensor:
    return ops.LigerCrossEntropyFunction.apply(logits, target, None)[0]


def plain_cross_entropy(logits: torch.Tensor, target: torch.Tensor) -> torch.Tensor:
    return F.cross_entropy(logits, target, ignore_index=-100)


def leaf(*shape: int) -> torch.Tensor:
    return torch.randn(*shape, requires_grad=True)


def faults_of(report: opconform.Report) -> list[Fault]:
    with tempfile.TemporaryDirectory() as folder:
        report.write(folder)
        return find_faults(results.load(Path(folder, "results.json")).results)


def main() -> int:
    adapt_interpreter()
    torch.manual_seed(0)
    calls = [
        (rms_norm, plain_rms_norm, (leaf(4, 64), leaf(64)), ["gy"]),
        (swiglu, plain_swiglu, (leaf(4, 64), leaf(4, 64)), ["gate", "up"]),
        (cross_entropy, plain_cross_entropy, (leaf(4, 50), torch.tensor([3, -100, 49, 0])), ["logits"]),
    ]
    found = []
    for kernel, reference, args, mutates in calls:
        report = opconform.check(kernel, reference, args, checks=CHECKS, mutates=mutates)
        print(report, end="\n\n", flush=True)
        found += [(fault.op, str(fault.smallest.check)) for fault in faults_of(report)]
    print("Found:", *found, sep="\n  ")
    return int(sorted(found) != sorted(FAULTS))


if __name__ == "__main__":
    sys.exit(main())
