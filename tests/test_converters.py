"""Converted graphs, on ONNX Runtime and in a real browser."""

import json
import subprocess
import zlib

import onnx
import pytest
from harness import eventually, failures, need, rows_of, write

from opconform.backends.worker import Worker
from opconform.converters.store import Store
from opconform.spec.backend import load_backend
from opconform.worker.adapter import Unsupported

CASES = ("softmax/float32", "matmul/float32", "conv2d/float32")


def custom(folder, parent, **keys):
    need(parent)
    return write(folder / "mine.yaml", json.dumps({"name": "mine", "extends": parent, **keys}))


def forward(backend, *cases, call_timeout=600):
    return rows_of(backend, cases=cases, checks=("forward",), call_timeout=call_timeout)


@pytest.mark.parametrize(
    ("backend", "lacking", "reason"),
    [
        ("torch-onnx", "stft_adjoint/float32", "the exporter lacks this"),
        ("keras-onnx", "istft/float32", "the exporter lacks this"),
        ("chainer-onnx", "lstm/float32", "the exporter lacks this: LSTM"),
        ("torch-onnx-wasm", "istft_adjoint/float32", "torch.export cannot trace"),
        ("torch-onnx-webgl", "stft/float32", "cannot resolve operator 'STFT'"),
        # It would pass on the CPU, if the runtime were let fall back.
        ("torch-onnx-webgpu", "stft/float32", "fallback to CPU EP has been explicitly disabled"),
    ],
)
def test_a_few_ops_pass_and_a_lacking_one_is_unsupported(backend, lacking, reason):
    need(backend)
    rows = forward(backend, *CASES, lacking)
    assert not failures(rows)
    passed = {(row.op, row.variant) for row in rows if row.status == "pass"}
    assert passed >= {(op, variant) for op in ("matmul", "conv2d") for variant in ("", "constant_weights")}
    assert ("softmax", "") in passed
    assert ("softmax", "constant_weights") not in passed
    (row,) = (row for row in rows if row.case == lacking and not row.variant)
    assert row.status == "unsupported"
    assert reason in row.message


@pytest.mark.parametrize(
    ("backend", "case", "lacking"),
    [
        # ONNX has it, but only in a later opset.
        ("keras-onnx", "expm1/float32", "Expm1"),
        # The exporter computes it on placeholders first, which must not be singular.
        ("chainer-onnx", "inverse/float32", "Inv"),
    ],
)
def test_the_harness_does_not_turn_a_lack_into_a_failure(backend, case, lacking):
    need(backend)
    rows = forward(backend, case)
    assert {row.status for row in rows} == {"unsupported"}
    assert lacking in rows[0].message


def test_a_wrong_conversion_of_a_right_binding_fails(tmp_path):
    # The trace does not see into NumPy, and freezes the factor.
    frozen = "x * (np.tanh(x.array) / x.array)"
    backend = custom(tmp_path, "chainer-onnx", bindings={"tanh": frozen})
    assert [(row.status, row.symptom) for row in forward(backend, "tanh/float32/small")] == [
        ("fail", "value")
    ]
    backend = custom(tmp_path, "chainer", bindings={"tanh": frozen})
    assert [row.status for row in forward(backend, "tanh/float32/small")] == ["pass"]


def test_a_shader_that_keeps_an_earlier_graphs_epsilon_is_caught():
    need("torch-onnx-webgpu")
    rows = forward("torch-onnx-webgpu", "group_norm/float32", "group_norm/eps=0.1/float32")
    assert [row.known for row in rows if not row.variant] == [None, "instance-norm-keeps-the-first-epsilon"]


def test_outputs_keep_their_order():
    # The states are computed before the stacked sequence, which comes first.
    need("chainer-onnx")
    assert {row.status for row in forward("chainer-onnx", "peephole_lstm/float32")} == {"pass"}


def test_graphs_are_kept_by_what_they_depend_on(tmp_path, monkeypatch):
    need("chainer-onnx")
    monkeypatch.setenv("OPCONFORM_CACHE", str(tmp_path))

    def graphs():
        contents = [zlib.decompress(path.read_bytes())[1:] for path in (tmp_path / "compiled/onnx").iterdir()]
        return sorted(len(onnx.load_from_string(content).graph.initializer) for content in contents)

    forward("chainer-onnx", "matmul/float32/small", "matmul/float32/large")
    assert graphs() == [0]
    forward("chainer-onnx", "matmul/float32", "matmul/m=2/float32/small")
    assert graphs() == [0, 0, 1]

    backend = custom(tmp_path, "chainer-onnx", imports=["mine"], bindings={"tanh": "mine.tanh(x)"})
    for function, status in (("tanh", "pass"), ("sigmoid", "fail")):
        write(tmp_path / "mine.py", f"from chainer.functions import {function} as tanh")
        assert [row.status for row in forward(backend, "tanh/float32/large")] == [status]


def test_the_store_keeps_a_lack_and_survives_damage(tmp_path):
    def lacks():
        raise Unsupported("no such op")

    for export in (lacks, pytest.fail):
        with pytest.raises(Unsupported, match="no such op"):
            Store(tmp_path).get("key", export, persist=True)
    (tmp_path / "key").write_bytes((tmp_path / "key").read_bytes()[:-2])
    assert Store(tmp_path).get("key", lambda: b"graph", persist=True) == b"graph"
    assert Store(tmp_path).get("key", pytest.fail, persist=True) == b"graph"


def in_browser(folder, runtime, **keys):
    """Chainer's graphs, whose worker starts fastest."""
    need("torch-onnx-wasm")
    npm = load_backend("torch-onnx-wasm").get("npm")
    return custom(folder, "chainer-onnx", npm=npm, options={"runtime": runtime}, **keys)


@pytest.mark.parametrize("runtime", ["webgl", "webgpu"])
def test_the_device_is_named_as_software(tmp_path, runtime):
    with Worker(load_backend(str(in_browser(tmp_path, runtime))), 60) as worker:
        assert "swiftshader" in worker.abilities.device.lower()
        assert worker.abilities.device.endswith("software rendering")


def test_a_missing_browser_or_package_is_unavailable(tmp_path):
    (row,) = forward(in_browser(tmp_path, "wasm", env={"OPCONFORM_CHROMIUM": "absent"}), "tanh/float32")
    assert row.status == "unavailable"
    assert "Remedy: install Chromium" in row.message
    (row,) = forward(custom(tmp_path, "torch-onnx-wasm", npm=["onnxruntime-web@1.30.0"]), "tanh/float32")
    assert row.status == "unavailable"
    assert "with Node.js installed, run `opconform env create" in row.message


TROUBLE = """
from parent_adapter import Adapter as Parent

class Adapter(Parent):
    def forward(self, call):
        size, page = call.tensors["x"].size, self.runtime.page
        if size == 2:
            page.evaluate("run = () => { for (;;); }, null")
        if size == 4:
            try:
                page.goto("chrome://crash")
            except Exception:
                pass
        return super().forward(call)
"""


def test_a_page_that_hangs_or_crashes_costs_one_case_and_leaves_nothing(tmp_path_factory):
    need("ps")
    folder, temporary = tmp_path_factory.mktemp("b"), tmp_path_factory.mktemp("t")
    write(folder / "trouble.py", TROUBLE)
    backend = in_browser(folder, "wasm", adapter="trouble.py", env={"TMPDIR": str(temporary)})
    rows = forward(backend, *(f"tanh/shape=[{n}]/float32/large" for n in (2, 3, 4, 5)), call_timeout=25)
    assert [row.status for row in rows] == ["crash", "pass", "crash", "pass"]
    assert "timed out" in rows[0].message
    assert "the page crashed" in rows[2].message
    # Chromium has its profile's path among its arguments.
    assert eventually(lambda: str(temporary) not in subprocess.getoutput("ps -eww -o args="))
    assert eventually(lambda: not list(temporary.iterdir()))
