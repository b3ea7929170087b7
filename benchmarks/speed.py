"""The harness's own speed. Run it on a quiet machine: python benchmarks/speed.py [PART]..."""

import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path

Lines = Iterator[str]

CONV2D = """
op: small_conv2d
params:
  reach: {reaches}
inputs:
  x: {{shape: [2, 3, 8, 8], range: [-reach, reach]}}
  w: {{shape: [4, 3, 3, 3]}}
  b: {{shape: [4]}}
reference: |
  columns = np.transpose(ref.windows(x, [3, 3]), (0, 1, 4, 5, 2, 3)).reshape(2, 27, 36)
  return (w.reshape(4, 27) @ columns).reshape(2, 4, 6, 6) + b[:, None, None]
# gradcheck takes no other.
dtypes: [float64]
bindings:
  torch: F.conv2d(x, w, b)
"""
GRADCHECK = """
import sys, torch
for index in range(int(sys.argv[1])):
    shapes = (2, 3, 8, 8), (4, 3, 3, 3), (4,)
    inputs = [torch.randn(shape, dtype=torch.float64, requires_grad=True) for shape in shapes]
    for check in (torch.autograd.gradcheck, torch.autograd.gradgradcheck):
        check(torch.conv2d, inputs, fast_mode=sys.argv[2] == "fast")
"""
RMS_NORM = """
import sys, time, torch

def fused(x, w, eps):
    return torch.nn.functional.rms_norm(x, x.shape[-1:], w, eps)

def plain(x, w, eps):
    h = x.float()
    return (h * torch.rsqrt(h.pow(2).mean(-1, keepdim=True) + eps)).to(x.dtype) * w

x = torch.randn(64, 4096, dtype=torch.bfloat16, requires_grad=True)
w = torch.randn(4096, dtype=torch.bfloat16, requires_grad=True)
for _ in range(int(sys.argv[2])):
    started = time.perf_counter()
    import opconform
    opconform.assert_conforms(fused, plain, (x, w), {"eps": 1e-6}, tier=sys.argv[1])
    print(time.perf_counter() - started)
"""


def opconform(folder: Path, *args: str, cache: Path | None = None) -> tuple[float, float]:
    """A command's seconds from start to exit, and the peak megabytes of its largest process."""
    env = os.environ | ({"OPCONFORM_CACHE": str(cache)} if cache else {})
    started = time.perf_counter()
    child = subprocess.Popen(
        [sys.executable, "-m", "opconform", *args], cwd=folder, env=env, stdout=subprocess.DEVNULL
    )
    _, status, usage = os.wait4(child.pid, 0)
    if status:
        raise SystemExit(f"opconform {' '.join(args)} failed; see {folder}")
    return time.perf_counter() - started, usage.ru_maxrss / 1024


def gradcheck(cases: int, mode: str) -> float:
    started = time.perf_counter()
    subprocess.run([sys.executable, "-c", GRADCHECK, str(cases), mode], check=True)
    return time.perf_counter() - started


def case(folder: Path) -> Lines:
    """Whole commands, in turns: a run, and a script that gives as many cases to PyTorch's checkers."""
    for cache, mode, tier, values, rounds in (
        ("warm", "fast", "full", 60, 3),
        ("empty", "slow", "quick", 1, 1),
    ):
        (folder / "conv.yaml").write_text(CONV2D.format(reaches=[1e10 * (1 + n) for n in range(values)]))
        run = partial(opconform, folder, "run", "--spec=conv.yaml", "--backend=torch", f"--tier={tier}")
        run(cache=folder / "warm")
        rows = json.loads((folder / "reports/results.json").read_bytes())["results"]
        cases = len({row["case"] for row in rows})
        pairs = [(run(cache=folder / cache)[0], gradcheck(cases, mode)) for _ in range(rounds)]
        ours, theirs = map(statistics.median, zip(*pairs))
        times = f"{ours:.1f} s against {theirs:.1f} s in {mode} mode"
        yield f"{cases} cases, {cache} cache: {times}; {theirs / ours:.1f} times as fast"


def one_op(folder: Path) -> Lines:
    opconform(folder, "init")
    run = partial(opconform, folder, "run", "--spec", "specs", "--backend", "backend.yaml")
    cold = statistics.median(run(cache=folder / f"cache{index}")[0] for index in range(3))
    warm = statistics.median(run(cache=folder / "cache0")[0] for _ in range(5))
    yield f"start to exit: {cold:.2f} s with an empty cache, {warm:.2f} s with a warm one"


def scale(folder: Path) -> Lines:
    opconform(folder, "init")
    times = []
    for count in (300, 3000):
        listed = [f"smooth_abs/width={1 + index / count}/float32/large" for index in range(count)]
        flags = [f"--case={name}" for name in listed]
        seconds, megabytes = opconform(
            folder, "run", "--spec=specs", "--backend=backend.yaml", *flags, cache=folder / f"cache{count}"
        )
        times.append(seconds)
        yield f"{count} cases, empty cache: {seconds:.1f} s, {megabytes:.0f} MB"
    yield f"ten times the cases take {times[1] / times[0]:.1f} times as long"


def catalogue(folder: Path) -> Lines:
    """Uses the ordinary cache, so run the quick tier once beforehand. It leaves its report in reports/."""
    seconds, megabytes = opconform(Path.cwd(), "run", "--jobs", "2")
    results = json.loads(Path("reports/results.json").read_bytes())
    backends = results["backends"]
    total, inside = (sum(info[key] for info in backends.values()) for key in ("seconds", "framework_seconds"))
    yield f"{len(results['results']):,} rows in {seconds / 60:.1f} min"
    yield f"{1 - inside / total:.0%} of the time is outside the frameworks"
    yield f"largest process: {megabytes:.0f} MB"
    yield ", ".join(f"{name} {info['seconds']:.0f} s" for name, info in backends.items())


def python(folder: Path) -> Lines:
    """A script that checks RMSNorm. Its first call includes opconform's imports; the API has no cache."""

    def script(tier: str, calls: int) -> list[float]:
        started = time.perf_counter()
        printed = subprocess.check_output([sys.executable, "-c", RMS_NORM, tier, str(calls)], cwd=folder)
        return [time.perf_counter() - started, *map(float, printed.split())]

    yield f"without the check, the script takes {statistics.median(script('', 0)[0] for _ in range(3)):.2f} s"
    for tier in ("example", "quick"):
        whole, first = map(statistics.median, zip(*(script(tier, 1) for _ in range(3))))
        later = statistics.median(script(tier, 4)[2:])
        yield f"tier {tier}: script {whole:.2f} s, its call {first:.2f} s, a later call {later:.2f} s"


PARTS = {part.__name__: part for part in (case, python, one_op, scale, catalogue)}

if __name__ == "__main__":
    names = sys.argv[1:] or list(PARTS)
    if len(names) > 1:
        # A child's peak memory starts from its parent's, which one part would raise for the next.
        sys.exit(max(subprocess.call([sys.executable, __file__, name]) for name in names))
    with tempfile.TemporaryDirectory() as scratch:
        for line in PARTS[names[0]](Path(scratch)):
            print(f"{names[0]}: {line}", flush=True)
