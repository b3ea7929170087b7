"""`opconform bench`, on kernels whose costs differ by far more than any machine's noise."""

import json
import os
import subprocess
import sys
import textwrap

import pytest

SPEC = """
op: double
params: {n: [3]}
inputs: {x: {shape: [n]}}
reference: 2 * x
bench: [{n: 50}]
"""

KERNELS = """
import itertools, os, time
import numpy as np

calls = itertools.count()

def slow(x):
    time.sleep(0.03)
    return 2 * x

def hungry(x):
    np.ones(64 << 20, np.uint8)
    return 2 * x

def decays(x):
    return (2 if next(calls) < 3 else 3) * x

def logged(name, x):
    cores = len(os.sched_getaffinity(0))
    with open(os.path.join(os.path.dirname(__file__), "log"), "a") as log:
        print(name, os.environ["OMP_NUM_THREADS"], cores, file=log)
    return 2 * x
"""

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="needs /proc and processor affinity")


@pytest.fixture
def bench(tmp_path):
    (tmp_path / "double.yaml").write_text(SPEC)
    (tmp_path / "mine.py").write_text(KERNELS)

    def run(*flags, **bindings):
        """Each keyword is a backend. Gives the process, and the timings by (backend, check)."""
        command = [sys.executable, "-c", "from opconform.cli import main; main()", "bench", "--rounds", "2"]
        for name, binding in bindings.items():
            text = f"name: {name}\nextends: arrays\nimports: [mine]\nbindings:\n  double:\n"
            (tmp_path / f"{name}.yaml").write_text(text + textwrap.indent(binding, "    "))
            command += ["--backend", f"{name}.yaml"]
        env = os.environ | {"OPCONFORM_CACHE": str(tmp_path / "cache")}
        done = subprocess.run(
            [*command, "--spec", "double.yaml", *flags], cwd=tmp_path, env=env, text=True, capture_output=True
        )
        assert "Traceback" not in done.stderr
        report = tmp_path / "reports" / "bench.json"
        timings = json.loads(report.read_text())["timings"] if report.exists() else []
        return done, {(t["backend"], t["check"]): t for t in timings}

    return run


def test_a_slow_backend_fails_the_ratio_and_a_fast_one_passes_it(bench):
    backends = {"fast": "2 * x", "slow": "mine.slow(x)"}
    done, timings = bench("--max-ratio", "2", **backends)
    fast, slow = timings["fast", "forward"], timings["slow", "forward"]
    assert done.returncode == 1
    assert "error: slow: forward of double/n=50/float32 takes" in done.stdout
    assert slow["median_seconds"] >= 0.03
    assert (fast["ratio"], slow["ratio"]) == (1, slow["median_seconds"] / fast["median_seconds"])
    assert bench("--max-ratio", "2", "--against", "slow", **backends)[0].returncode == 0


def test_only_what_conforms_is_timed(bench):
    done, timings = bench(
        "--check=forward",
        "--check=backward",
        wrong="2.001 * x",
        decays="mine.decays(x)",
        changes="x.__imul__(2)",
        dies="mine.os._exit(3)",
        half="{forward: 2 * x, backward: 'dict(x=gy)'}",
    )
    assert done.returncode == 1
    assert {key: t["status"] for key, t in timings.items() if t["status"] != "unsupported"} == {
        ("wrong", "forward"): "fail",
        ("decays", "forward"): "fail",
        ("changes", "forward"): "fail",
        ("dies", "forward"): "crash",
        ("half", "forward"): "pass",
        ("half", "backward"): "fail",
    }
    assert [key for key, t in timings.items() if t["median_seconds"]] == [("half", "forward")]


def test_a_ratio_that_cannot_be_taken_does_not_pass(bench):
    both = "{forward: 2 * x, backward: 'dict(x=2 * gy)'}"
    done, _ = bench("--check=forward", "--check=backward", "--max-ratio=1e9", base="2 * x", other=both)
    assert done.returncode == 1
    assert "other: backward of double/n=50/float32 has no ratio" in done.stdout


def test_a_named_backend_that_times_nothing_is_an_error(bench):
    done, timings = bench("--check=jvp", "--case=double/n=7/float64", mine="2 * x")
    assert done.returncode == 2
    assert timings["mine", "jvp"]["case"] == "double/n=7/float64"
    assert "unsupported: the binding has no jvp" in done.stdout


def test_a_size_may_be_a_case_id_and_one_that_cannot_be_judged_is_not_timed(bench, tmp_path):
    chaotic = SPEC.replace("2 * x", "np.sin(1e12 * x)").replace("{n: 50}", "double/n=9/float64/positive")
    (tmp_path / "double.yaml").write_text(chaotic)
    done, timings = bench(mine="0 * x")
    timing = timings["mine", "forward"]
    assert (timing["case"], timing["median_seconds"]) == ("double/n=9/float32/positive", None)
    assert done.returncode == 2
    assert "the oracle cannot judge it" in done.stdout


@linux_only
def test_rounds_alternate_under_equal_limits(bench, tmp_path):
    bench(a="mine.logged('a', x)", b="mine.logged('b', x)")
    lines = (tmp_path / "log").read_text().splitlines()
    assert set(lines) == {"a 1 1", "b 1 1"}
    # The checks a b, then the rounds b a and a b.
    assert [line[0] for before, line in zip(["", *lines], lines) if line != before] == list("abab")


@linux_only
def test_peak_memory_is_the_calls_own(bench):
    _, timings = bench(hungry="mine.hungry(x)", lean="2 * x")
    assert timings["hungry", "forward"]["peak_bytes"] == pytest.approx(64 << 20, rel=0.1)
    assert timings["lean", "forward"]["peak_bytes"] < 4 << 20


@pytest.mark.parametrize(
    ("flag", "message"),
    [
        ("--against=mien", "--against mien: not one of mine (did you mean 'mine'?)"),
        ("--max-ratio=2", "a ratio needs two backends"),
        ("--max-ratio=nan", "must be more than 0"),
        ("--threads=100000", "--threads 100000: this process may use only"),
    ],
)
def test_a_wrong_call_is_refused(bench, flag, message):
    done, timings = bench(flag, mine="2 * x")
    assert (done.returncode, timings) == (2, {})
    assert message in done.stderr
