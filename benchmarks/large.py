"""One large case from start to exit. Run it on a quiet machine: python benchmarks/large.py [PART]...

Each is in bfloat16, forward and backward, on PyTorch, with an empty cache.
"""

import contextlib
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import psutil

BACKEND = """
name: large
extends: torch
bindings:
  rms_norm: F.rms_norm(x, x.shape[-1:], w, eps)
  cross_entropy: F.cross_entropy(x, target)
  scaled_dot_product_attention: F.scaled_dot_product_attention(q, k, v, is_causal=masking == "causal")
  # On a processor without bfloat16 instructions, PyTorch's own product would take most of the time.
  matmul: (a.float() @ b.float()).to(a.dtype)
"""
# The case, the shapes of its float inputs, and its reference in plain PyTorch.
PARTS = {
    "rms_norm": (
        "rms_norm/shape=[2048,4096]",
        {"x": (2048, 4096), "w": (4096,)},
        "x / torch.sqrt((x**2).mean(-1, keepdim=True) + 1e-6) * w",
    ),
    "cross_entropy": (
        "cross_entropy/batch=2048,classes=32000",
        {"x": (2048, 32000)},
        "-((s := x - x.amax(1, True)) - s.exp().sum(1, True).log())[range(2048), range(2048)].mean()",
    ),
    "attention": (
        "scaled_dot_product_attention/batch=1,features=64,heads=8,keys=2048,masking=causal,queries=2048",
        dict.fromkeys("qkv", (1, 8, 2048, 64)),
        "((s := (q @ k.mT / 8).where(torch.ones(2048, 2048, dtype=bool).tril(), -torch.inf))"
        " - s.logsumexp(-1, True)).exp() @ v",
    ),
    "matmul": ("matmul/k=4096,m=4096,n=4096", dict.fromkeys("ab", (4096, 4096)), "a @ b"),
}
PLAIN = """
import time, torch
for _ in range(3):
    inputs = {{n: torch.randn(s, dtype=torch.float64, requires_grad=True) for n, s in {shapes}.items()}}
    started = time.perf_counter()
    y = eval({reference!r}, {{"torch": torch, **inputs}})
    y.backward(torch.ones_like(y))
    print(time.perf_counter() - started)
"""
POLL_SECONDS = 0.1


def resident(process: psutil.Process) -> int:
    total = 0
    with contextlib.suppress(psutil.Error):
        for member in (process, *process.children(recursive=True)):
            total += member.memory_info().rss
    return total


def run(case: str) -> tuple[float, float]:
    """The command's seconds, and the peak gigabytes of all its processes together."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "large.yaml").write_text(BACKEND)
        flags = ["--backend=large.yaml", f"--case={case}/bfloat16", "--check=forward", "--check=backward"]
        started, peak = time.perf_counter(), 0
        child = psutil.Popen(
            [sys.executable, "-m", "opconform", "run", *flags],
            cwd=folder,
            env=os.environ | {"OPCONFORM_CACHE": f"{folder}/cache"},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )
        while child.poll() is None:
            peak = max(peak, resident(child))
            time.sleep(POLL_SECONDS)
        seconds, output = time.perf_counter() - started, child.stdout.read()
    if child.returncode or ": 2 pass" not in output:
        raise SystemExit(output)
    return seconds, peak / 1e9


def against_pytorch(name: str) -> str:
    case, shapes, reference = PARTS[name]
    printed = subprocess.check_output(
        [sys.executable, "-c", PLAIN.format(shapes=shapes, reference=reference)]
    )
    plain, (seconds, gigabytes) = statistics.median(map(float, printed.split())), run(case)
    return f"{gigabytes:.2f} GB; {seconds:.1f} s against {plain:.2f} s, which is {seconds / plain:.0f} times"


def rows() -> str:
    few, many = (run(f"rms_norm/shape=[{count},4096]")[0] for count in (800, 8000))
    return f"800 rows take {few:.1f} s, and 8,000 take {many:.1f} s, which is {many / few:.1f} times"


if __name__ == "__main__":
    for part in sys.argv[1:] or [*PARTS, "rows"]:
        print(f"{part}: {rows() if part == 'rows' else against_pytorch(part)}", flush=True)
