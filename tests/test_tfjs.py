"""TensorFlow.js, under Node and in a real browser."""

import json
import math
import subprocess

import pytest
from harness import command, need, rows_of, write

from opconform.backends.environments import interpreter, npm_recipe
from opconform.spec.backend import load_backend

X_EXP = """
op: x_exp
inputs:
  x: {shape: [1]}
reference: x * np.exp(x)
bindings:
  tfjs: tf.mul(x, tf.exp(x))
"""


@pytest.fixture(autouse=True)
def tfjs():
    need("node", "tfjs")


def custom(folder, parent, **keys):
    return write(folder / "mine.yaml", json.dumps({"name": "mine", "extends": parent, **keys}))


def run(backend, *cases, checks=("forward",), spec=None):
    rows = rows_of(backend, spec, cases=cases, checks=checks, call_timeout=600)
    return [row for row in rows if not row.variant]


def test_the_second_derivative_of_x_exp_x_lacks_a_term(tmp_path):
    spec = write(tmp_path / "x_exp.yaml", X_EXP)
    checks = "forward", "backward", "double_backward"
    rows = run("tfjs", "x_exp/x=0.5/float32", checks=checks, spec=spec)
    assert [row.status for row in rows] == ["pass", "pass", "fail"]
    # Both hold the same random factors.
    (worst,) = rows[2].detail.worst
    right = 2.5 * math.exp(0.5)
    assert (right, right * worst.actual / worst.expected) == pytest.approx((4.1218, 3.2974), abs=1e-4)


def test_several_outputs_and_a_layers_weights_are_differentiated():
    rows = run("tfjs", "split/float32", "lstm/float32", checks=("backward",))
    rows += run("tfjs", "split/float32", "mul/operands=twice/float32", checks=("double_backward",))
    assert [row.status for row in rows] == ["pass"] * 4


def test_a_binding_cannot_branch_on_a_value_and_a_changed_input_is_seen(tmp_path):
    bindings = {
        "abs": "x if tf.all(tf.greater(x, 0)) else tf.neg(x)",
        "relu": "tf.add(tf.relu(x), x.dataSync().fill(0).at(0))",
    }
    rows = run(custom(tmp_path, "tfjs", bindings=bindings), "abs/float32", "relu/float32")
    rows = {row.op: row for row in rows}
    assert "Python cannot read it" in rows["abs"].message
    assert rows["relu"].symptom == "changed"


@pytest.mark.parametrize(
    ("engine", "flags", "kernel"),
    [
        # A kernel that asks whether it may use the CPU, and one that reads its input back unasked.
        ("webgpu", {"WEBGPU_CPU_FORWARD": True}, "Exp"),
        ("webgl", {"TOPK_K_CPU_HANDOFF_THRESHOLD": 2}, "TopK"),
    ],
)
def test_a_result_of_the_cpu_never_counts_for_the_gpu(tmp_path, engine, flags, kernel):
    backend = custom(tmp_path, f"tfjs-{engine}", options={"flags": flags})
    cases = {
        "Exp": ("exp/shape=[7]/float32", "exp/shape=[2000]/float32"),
        "TopK": ("top_k/k=3/float32", "top_k/k=1/float32"),
    }[kernel]
    rows = {row.status: row for row in run(backend, *cases)}
    assert rows.keys() == {"unsupported", "pass"}
    assert f"the {engine} kernel {kernel} would compute on the CPU" in rows["unsupported"].message


def test_a_kernel_that_wasm_lacks_is_not_taken_from_another_engine():
    rows = run("tfjs-wasm", "conv2d/data_format=NHWC/float32", checks=("forward", "backward"))
    assert [row.status for row in rows] == ["pass", "unsupported"]
    assert "'Conv2DBackpropFilter' not registered for backend 'wasm'" in rows[1].message


def test_an_engine_that_cannot_start_is_not_replaced(tmp_path):
    (row,) = run(custom(tmp_path, "tfjs-webgl", options={"flags": {"HAS_WEBGL": False}}), "exp/float32")
    assert row.status == "unavailable"
    assert "cannot start its webgl engine" in row.message


def test_a_shader_that_remembers_an_earlier_call_is_caught():
    short, long = (f"cumsum/axis=0,reverse=true,shape=[{n}],x=1/float32" for n in (2, 5))
    assert [row.status for row in run("tfjs-webgpu", long)] == ["pass"]
    rows = run("tfjs-webgpu", short, long)
    assert [row.known for row in rows] == [None, "reverse-scan-keeps-the-first-length"]
    assert {worst.expected: worst.actual for worst in rows[1].detail.worst} == {5: 2, 4: 1, 3: 1, 2: 1}


def test_an_engine_is_not_excused_for_anothers_kernels():
    cpu, webgl = ({entry.id for entry in load_backend(name).deviations} for name in ("tfjs", "tfjs-webgl"))
    assert "saved-outputs-are-constants" in cpu & webgl
    assert "bilinear-gradient-swaps-height-and-width" in cpu - webgl


@pytest.mark.parametrize(
    ("backend", "check", "code"), [("tfjs", "backward", 0), ("tfjs-wasm", "double_backward", 1)]
)
def test_a_script_stands_alone(tmp_path, backend, check, code):
    script, loaded = tmp_path / "script.py", load_backend(backend)
    case = "exp/shape=[1],x=0.5/float32"
    command("repro", case, "--backend", backend, "--check", check, "--out", script, cwd=tmp_path)
    done = subprocess.run(
        [interpreter(loaded), "-I", script], cwd=npm_recipe(loaded).folder, capture_output=True, text=True
    )
    assert (done.returncode, f"x: {code} of 1 elements are wrong" in done.stdout) == (code, True), done.stderr
    assert "tf.exp(x0)" in done.stdout


def test_a_known_hang_on_an_invalid_call_does_not_cost_the_whole_time_out():
    rows = rows_of("tfjs", cases=("conv_transpose2d/float32",), checks=("invalid",), call_timeout=30)
    (row,) = (row for row in rows if row.variant == "stride_zero")
    assert (row.status, row.message) == ("known", "timed out after 2 s")
