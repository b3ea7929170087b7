"""The harness's own speed. Run it on a quiet machine: python benchmarks/speed.py [PART]..."""

import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

from opconform.oracle.cache import Oracle
from opconform.runner import support
from opconform.runner.items import Runner
from opconform.runner.options import Options
from opconform.runner.plan import make_plan

Lines = Iterator[str]


def timed(action: Callable[..., object], *args: object) -> float:
    started = time.perf_counter()
    action(*args)
    return time.perf_counter() - started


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


def peers(batch: int, fast: bool) -> None:
    import torch

    shapes = (batch, 3, 8, 8), (4, 3, 3, 3), (4,)
    inputs = [torch.randn(shape, dtype=torch.float64, requires_grad=True) for shape in shapes]
    torch.autograd.gradcheck(torch.nn.functional.conv2d, inputs, fast_mode=fast)
    torch.autograd.gradgradcheck(torch.nn.functional.conv2d, inputs, fast_mode=fast)


def case(folder: Path) -> Lines:
    """The time of a conv2d case's four checks, in turns with PyTorch's checkers, without start-up."""
    for batch, slow_repeats in ((2, 3), (20, 1)):
        cases = tuple(f"conv2d/batch={batch}/float64/{regime}" for regime in REGIMES)
        with Runner(make_plan(Options(("torch",), cases=cases, checks=CHECKS))) as runner:

            def check(seed: int, runner: Runner = runner) -> None:
                runner.plan.options = replace(runner.plan.options, seed=seed)
                # Nothing that is worked out for a case is carried from one round to the next.
                runner.oracle = Oracle(folder / "oracle")
                for per_case in (support.holds_in, support.lack_for, support.settings_for):
                    per_case.cache_clear()
                statuses = [row.status for item in runner.plan.items for row in runner.run(item).rows]
                assert statuses == ["pass"] * 4 * len(REGIMES), statuses

            def fast_peers(batch: int = batch) -> None:
                for _ in REGIMES:
                    peers(batch, True)

            check(0)
            fast_peers()
            rounds = [(timed(check, seed), timed(check, seed), timed(fast_peers)) for seed in range(1, 8)]
        cold, warm, fast = (statistics.median(times) / len(REGIMES) for times in zip(*rounds))
        slow = statistics.median(timed(peers, batch, False) for _ in range(slow_repeats))
        for cache, ours, mode, theirs in (("empty", cold, "slow", slow), ("warm", warm, "fast", fast)):
            times = f"{ours * 1e3:.1f} ms against {theirs * 1e3:.1f} ms in {mode} mode"
            yield f"batch {batch}, {cache} cache: {times}; {theirs / ours:.1f} times as fast"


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


CHECKS = ("forward", "backward", "double_backward", "jvp")
# One case for each. They have no variants, so there is one call a check.
REGIMES = ("positive", "negative", "small", "large", "huge", "offset64", "spread", "zeros", "ties", "pm30")
PARTS = {part.__name__: part for part in (case, one_op, scale, catalogue)}

if __name__ == "__main__":
    names = sys.argv[1:] or list(PARTS)
    if len(names) > 1:
        # A child's peak memory starts from its parent's, which one part would raise for the next.
        sys.exit(max(subprocess.call([sys.executable, __file__, name]) for name in names))
    with tempfile.TemporaryDirectory() as scratch:
        for line in PARTS[names[0]](Path(scratch)):
            print(f"{names[0]}: {line}", flush=True)
