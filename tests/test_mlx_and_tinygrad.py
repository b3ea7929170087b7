"""The faults of MLX and tinygrad show, with the right values, and only the backend file sets them up."""

import json
import math
import os
import subprocess

import pytest
from harness import ROOT, command, failures, need, rows_of, write

from opconform.backends.environments import interpreter
from opconform.runner.items import Runner
from opconform.runner.options import Options
from opconform.runner.plan import make_plan
from opconform.spec.backend import load_backend
from opconform.tools.repro.subject import verdicts_of

OLDER_MLX = str(ROOT / "docs/examples/mlx-0.32.4.yaml")
NAN, INF = math.nan, math.inf


def need_backend(backend):
    need(backend, *["clang"] * (backend == "tinygrad"))


def verdict_of(backend, case, check):
    need_backend(backend)
    with Runner(make_plan(Options((backend,), cases=(case,), checks=(check,), call_timeout=600))) as runner:
        return next(verdicts_of(runner))


def right_and_actual(verdict):
    """Of the first tensor's first element, without the random factors that a derivative has."""
    given, graded = verdict.request.values, verdict.graded[0]
    factors = [*given.gy, *given.tangents.values()]
    scale = math.prod(factor.flat[0] for factor in factors)
    return graded.target.value.flat[0] / scale, graded.actual.flat[0] / scale


@pytest.mark.parametrize(
    ("backend", "case", "check", "right", "actual", "entry"),
    [
        ("mlx", "elu/shape=[1],x=[100]/float32", "backward", 1, NAN, "elu-gradient-overflows"),
        ("mlx", "pow/shape=[1],x=[0],p=[0]/float32", "backward", 0, NAN, "pow-gradient-of-zeroth"),
        ("mlx", "erf/shape=[1],x=[1e-8]/float32", "forward", 2e-8 / math.sqrt(math.pi), 0, "erf-loses"),
        ("mlx", "var/shape=[4],x=[200,-200,200,-200]/float16", "forward", 40000, INF, "variance-overflows"),
        (
            "tinygrad",
            "erf/shape=[1],x=[0]/float32",
            "backward",
            2 / math.sqrt(math.pi),
            0,
            "gradient-through",
        ),
        ("tinygrad", "elu/shape=[1],x=[0]/float32", "backward", 1, 0, "elu-gradient-is-zero"),
        ("tinygrad", "elu/shape=[1],x=[100]/float32", "backward", 1, NAN, "elu-gradient-overflows"),
        ("tinygrad", "asinh/shape=[1],x=[-1e4]/float32", "forward", math.asinh(-1e4), -INF, "asinh-cancels"),
    ],
)
def test_a_fault_shows_and_its_entry_explains_it(backend, case, check, right, actual, entry):
    verdict = verdict_of(backend, case, check)
    assert verdict.row.status == "known" and verdict.row.known.startswith(entry)
    assert right_and_actual(verdict) == pytest.approx((right, actual), 1e-6, 0, nan_ok=True)


def test_mlx_has_no_hessian_of_cumprod_at_a_zero():
    verdict = verdict_of("mlx", "cumprod/shape=[3],x=[0,2,3]/float64", "double_backward")
    (gy,), v, graded = verdict.request.values.gy, verdict.request.values.tangents["x"], verdict.graded[0]
    assert verdict.row.known == "cumprod-second-derivative-at-zero" and math.isnan(graded.actual[0])
    assert graded.target.value[0] == pytest.approx(gy[1] * v[1] + gy[2] * (3 * v[1] + 2 * v[2]))


@pytest.mark.parametrize(
    ("case", "check", "right", "actual"),
    [
        ("exp/shape=[1],x=[1]/float64", "forward", math.e, 2.71828174591),
        ("gelu/approximate=true,shape=[1],x=[20]/float32", "double_backward", 0, NAN),
    ],
)
def test_a_fault_that_mlx_has_mended_shows_in_the_release_before(case, check, right, actual):
    older = verdict_of(OLDER_MLX, case, check)
    assert older.row.status == "fail" and verdict_of("mlx", case, check).row.status == "pass"
    assert right_and_actual(older) == pytest.approx((right, actual), abs=1e-11, nan_ok=True)


@pytest.mark.parametrize(
    ("backend", "case", "row", "exit_code"),
    [
        ("mlx", "elu/shape=[1],x=[100]/float32", ["--check=jvp"], 1),
        ("mlx", "add/bfloat16/in:stepped/gy:reversed", ["--check=double_backward"], 0),
        ("mlx", "sin/float32", ["--check=jvp", "--variant=forward_over_forward"], 0),
        ("tinygrad", "elu/shape=[1],x=[0]/float32", ["--check=backward"], 1),
        ("tinygrad", "mul/float64", ["--check=double_backward"], 0),
    ],
)
def test_a_script_needs_only_the_framework(tmp_path, backend, case, row, exit_code):
    need_backend(backend)
    assert command("repro", case, f"--backend={backend}", *row, "--out=s.py", cwd=tmp_path).returncode == 0
    python = interpreter(load_backend(backend))
    done = subprocess.run([python, "-I", "s.py"], cwd=tmp_path, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (exit_code, "") and "elements are wrong" in done.stdout


def test_tinygrad_keeps_the_contract_of_an_adapter(tmp_path):
    need_backend("tinygrad")
    done = command("self-test", "--backend=tinygrad", cwd=tmp_path)
    assert done.returncode == 0 and "ok    double_backward" in done.stdout


def test_tinygrad_takes_settings_only_from_the_backend_file_and_keeps_no_cache(tmp_path, monkeypatch):
    need_backend("tinygrad")
    rows = {"cases": ("sum/shape=[1,1,2,4099]/float32/positive",), "checks": ("forward",)}
    for name, value in {
        "SUM_DTYPE": "nonsense",
        "CC": "absent",
        "DEV": "NULL",
        "HOME": str(tmp_path),
    }.items():
        monkeypatch.setenv(name, value)
    assert {row.status for row in rows_of("tinygrad", **rows)} == {"pass"}
    assert not list(tmp_path.iterdir())
    keys = {"name": "mine", "extends": "tinygrad", "env": {"SUM_DTYPE": "nonsense"}}
    assert "nonsense" in failures(rows_of(write(tmp_path / "mine.yaml", json.dumps(keys)), **rows))[0].message


def test_tinygrad_without_clang_is_unavailable(tmp_path):
    need("tinygrad")
    done = command("env", "list", "--start", "tinygrad", cwd=tmp_path, env={"PATH": os.fspath(tmp_path)})
    assert "unavailable" in done.stdout and "Remedy: install clang" in done.stdout
