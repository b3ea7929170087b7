"""Each execution mode gives real verdicts, and none where the framework fell back to its default."""

import json
import platform
import subprocess

import pytest
from harness import failures, need, rows_of, write

from opconform.backends.environments import interpreter
from opconform.backends.worker import Worker
from opconform.spec.backend import load_backend

CASES = ("softmax/float32/large", "conv2d/float32/in:fortran", "matmul/batch_a=[3],batch_b=[3]/float32/small")
VALUES = ("forward", "backward")


def custom(folder, parent, **keys):
    return write(folder / "mine.yaml", json.dumps({"name": "mine", "extends": parent, **keys}))


def verdicts(backend, *cases, checks=("forward",)):
    rows = rows_of(backend, cases=cases, checks=checks, call_timeout=600)
    return {(row.op, row.check): (row.status, row.message) for row in rows if not row.variant}


@pytest.mark.parametrize("mode", ["torch-deterministic", "torch-compile", "tensorflow-xla", "jax-optimized"])
def test_a_mode_passes_values_and_gradients(mode):
    need(mode, *["c++"] * (mode == "torch-compile"))
    rows = rows_of(mode, cases=CASES, checks=VALUES, call_timeout=600)
    assert not failures(rows)
    assert [row.status for row in rows if not row.variant] == ["pass"] * 6


@pytest.mark.skipif(platform.machine() != "x86_64", reason="oneDNN serves these calls on x86-64 only")
def test_onednn_passes_only_the_calls_that_it_served():
    need("tensorflow-onednn")
    found = verdicts("tensorflow-onednn", *CASES[:2], "matmul/float64", checks=VALUES)
    assert [found[key][0] for key in [("conv2d", "forward"), ("conv2d", "backward")]] == ["pass", "pass"]
    assert found["matmul", "forward"] == ("unsupported", "oneDNN did not serve this forward")
    # Its gradient is plain arithmetic on the output that oneDNN gave.
    assert found["softmax", "forward"][0] == "pass"
    assert found["softmax", "backward"] == ("unsupported", "oneDNN did not serve this backward")


def test_compile_fall_backs_are_no_pass(tmp_path):
    need("torch-compile")
    bindings = {
        "tanh": "torch.tanh(x)",
        "cosh": "y = torch.cosh(x)\ntorch._dynamo.graph_break()\nreturn y * 1",
        "abs": "torch.abs(x) + 0.01 * torch.compiler.is_compiling()",
    }
    backend = custom(tmp_path, "torch", options={"compile": "aot_eager"}, bindings=bindings)
    # More shapes than torch.compile would recompile one function for.
    shapes = [f"tanh/shape=[{n}]/float32/large" for n in range(2, 12)]
    rows = rows_of(backend, cases=(*shapes, "cosh/float32/small", "abs/float32/small"), checks=("forward",))
    statuses = {op: [row.status for row in rows if row.op == op] for op in bindings}
    assert statuses == {"tanh": ["pass"] * 10, "cosh": ["unsupported"], "abs": ["fail"]}


@pytest.mark.parametrize(
    ("mode", "switch", "message"),
    [
        ("torch-compile", "import torch; torch.compiler.set_stance('force_eager')", "ran no compiled graph"),
        ("tensorflow-xla", "import tensorflow as tf; tf.config.run_functions_eagerly(True)", "without XLA"),
        ("jax-optimized", "import jax; jax.config.update('jax_disable_jit', True)", "switched off"),
        ("torch-deterministic", "import torch; torch.use_deterministic_algorithms(False)", "switched off"),
    ],
)
def test_a_mode_that_is_switched_off_is_no_pass(tmp_path, mode, switch, message):
    need(mode, *["c++"] * (mode == "torch-compile"))
    write(tmp_path / "switch.py", switch)
    ((status, why),) = verdicts(custom(tmp_path, mode, imports=["switch"]), "tanh/float32/large").values()
    assert status == "unsupported"
    assert message in why


def test_cuda_without_a_gpu_is_unavailable(tmp_path):
    need("torch-cuda")
    backend = custom(tmp_path, "torch-cuda", env={"CUDA_VISIBLE_DEVICES": ""})
    ((status, why),) = verdicts(backend, "tanh/float32/large").values()
    assert status == "unavailable"
    assert "finds no GPU" in why


def test_cuda_runs_on_the_gpu():
    need("torch-cuda")
    backend = load_backend("torch-cuda")
    ask = "import torch; print(torch.cuda.get_device_name() if torch.cuda.is_available() else '')"
    name = subprocess.check_output([interpreter(backend), "-c", ask], text=True).strip()
    if not name:
        pytest.skip("needs a GPU and a CUDA build of torch")
    with Worker(backend, 60) as worker:
        assert worker.abilities.device == name


@pytest.mark.parametrize(
    ("options", "status", "message"),
    [
        ({"use_cudnn": "never"}, "pass", ""),
        ({"use_cudnn": "always"}, "unavailable", "cuDNN is not active"),
        ({"cudnn_deterministic": True}, "unavailable", "cuDNN is not active"),
        ({"use_cudnn": "sometimes"}, "unavailable", "cannot be 'sometimes'"),
        ({"device": "@cupy:0"}, "unavailable", "cannot use this device"),
    ],
)
def test_chainer_on_the_cpu_never_passes_for_cudnn(tmp_path, options, status, message):
    need("chainer")
    ((found, why),) = verdicts(custom(tmp_path, "chainer", options=options), "tanh/float32/large").values()
    assert found == status
    assert message in (why or "")
