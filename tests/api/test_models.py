"""`check_model` names the op at fault in real models, and no other."""

import json
import re
import runpy
import sys
import types

import pytest
from harness import ROOT, command, need

import opconform
from opconform import results

torch = pytest.importorskip("torch")
F, nn = torch.nn.functional, torch.nn


@pytest.fixture(scope="module")
def bench():
    pytest.importorskip("transformers")
    return types.SimpleNamespace(**runpy.run_path(str(ROOT / "benchmarks" / "models.py")))


@pytest.fixture(autouse=True)
def seeded():
    torch.manual_seed(0)


def failing(report):
    return [row for row in report.rows if row["status"] in ("fail", "crash", "spec_error")]


def named(report):
    return {(row["op"], row["check"]) for row in failing(report)}


def small(bench, name):
    return bench.llama(1, 16) if name == "llama" else bench.resnet(1, 4)


@pytest.mark.parametrize("name", ["llama", "resnet"])
def test_a_right_model_passes_with_nearly_all_its_calls_judged(bench, name):
    model, inputs = small(bench, name)
    report = opconform.check_model(model, (), inputs)
    judged, calls = bench.judged_share(report.rows)
    assert report.ok and calls > 15 and judged >= 0.95 * calls, report
    assert f"{judged} of the {calls} on floats" in str(report)
    numbers = [int(row["case"].split("/")[1].removeprefix("call=")) for row in report.rows]
    assert numbers == sorted(numbers)
    assert {row["module"] for row in report.rows} <= dict(model.named_modules()).keys()
    assert all("transformers" in row["source"] for row in report.rows)


@pytest.mark.parametrize("check", ["forward", "backward"])
@pytest.mark.parametrize("name", ["llama", "resnet"])
def test_a_planted_fault_is_named_and_nothing_else(bench, name, check):
    (model, inputs), (planted, culprit) = small(bench, name), bench.MODELS[name].faults[check]
    with bench.Planted([planted], 1.001):
        report = opconform.check_model(model, (), inputs)
    assert not report.ok and {op for op, _ in named(report)} == {culprit}
    assert {found for _, found in named(report)} <= {check, "backward"} and (culprit, check) in named(report)
    assert "1 op at fault" in str(report) and f"aten.{planted}" in str(report)


def test_a_model_under_autocast_is_judged_in_the_dtypes_that_its_ops_got(bench):
    model, inputs = small(bench, "resnet")
    with torch.autocast("cpu", torch.bfloat16), bench.Planted(["addmm"], 1.1):
        report = opconform.check_model(model, (), inputs)
    assert [(row["op"], row["dtype"]) for row in failing(report)] == [("addmm", "bfloat16")]


def test_an_op_that_derivatives_are_made_of_is_named_in_their_place(bench):
    # The model itself never multiplies.
    with bench.Planted(["mul"], 1.01):
        report = opconform.check_model(lambda x: x.exp().sin(), (torch.rand(9, requires_grad=True),))
    assert named(report) == {("mul", "backward")}
    assert "it is called in the backward of aten.exp" in str(report)
    assert [row["op"] for row in report.rows if row["status"] == "inconclusive"] == ["exp", "sin"]
    assert report.case(failing(report)[0]["case"]).args[0].shape == (9,)


@pytest.mark.filterwarnings("ignore:Warning only once")
def test_a_fault_that_only_one_layers_values_reach_is_placed_there(tmp_path):
    def silu(x):
        return x.clamp(max=20) * x.sigmoid()

    model = nn.Sequential(*(nn.Sequential(nn.Linear(4, 4), nn.SiLU()) for _ in range(9)))
    x = torch.randn(3, 4)
    model[7][0].bias.data[2] = 30
    model[8][0].weight.data /= 30
    # The CPU's own kernel is replaced, in float64 too.
    with torch.library._scoped_library("aten", "IMPL") as library:
        library.impl("silu", silu, "CPU")
        report = opconform.check_model(model, (x,), checks="forward")
    (row,) = failing(report)
    assert (row["op"], row["module"], row["call"]) == ("silu", "7.1", "aten.silu.default(self=float32[3, 4])")
    assert "wrong in 1 of its 9 judged calls: 7.1" in str(report) and "in float64 on the CPU" in str(report)
    tensors = report.case(row["case"])
    torch.testing.assert_close(tensors.args[0], model[7][0](model[:7](x)))
    assert tensors.expected["forward"]["y"] == pytest.approx(F.silu(tensors.args[0]).numpy(), rel=1e-5)
    (line,) = [line for line in report.listing().splitlines() if "fail" in line]
    assert line.split()[:5] == ["24", "fail", "aten.silu", "1", "7.1"]

    report.write(tmp_path)
    assert json.loads((tmp_path / "results.json").read_text())["results"] == report.rows
    assert results.load(tmp_path / "results.json").results[23].module == "7.1"
    junit = (tmp_path / "junit.xml").read_text()
    assert "in 7.1, at " in junit and "opconform run" not in junit


def test_a_nan_is_blamed_on_the_op_that_made_it(bench):
    model = nn.Sequential(nn.Tanh(), nn.Linear(4, 4), nn.LayerNorm(4), nn.Softmax(-1))
    with bench.Planted(["tanh"], torch.inf):
        report = opconform.check_model(model, (torch.randn(3, 4),))
    assert named(report) == {("tanh", "forward")} and "NaN or inf from an earlier step" in str(report)


def test_a_mask_must_have_its_infinities():
    with torch.library._scoped_library("aten", "IMPL") as library:
        library.impl("masked_fill.Scalar", lambda x, mask, value: x.where(~mask, -1e30), "CPU")
        report = opconform.check_model(
            lambda x: x.masked_fill(x > 1, -torch.inf).softmax(0), (torch.randn(30),), checks="forward"
        )
    assert named(report) == {("masked_fill", "forward")}


def test_a_factory_is_not_judged_by_itself(bench):
    with bench.Planted(["ones", "arange"], 2):
        report = opconform.check_model(lambda: torch.ones(3) + torch.arange(3), (), checks="forward")
    assert named(report) == {("ones", "forward"), ("arange", "forward")}


def test_a_fault_of_the_compiler_is_named_only_when_compiling(bench, monkeypatch, tmp_path):
    need("c++")
    monkeypatch.setenv("TORCHINDUCTOR_CACHE_DIR", str(tmp_path))
    from torch._inductor import config

    model, args = nn.Sequential(nn.Linear(4, 4), nn.Tanh()), (torch.randn(3, 4),)
    # Without vector code, the C++ compiler has far less to do.
    plain = {"cpp.vec_isa_ok": False, "cpp_cache_precompile_headers": False, "compile_threads": 1}
    with bench.miscompiled("tanh", 1.001), config.patch(plain):
        assert opconform.check_model(model, args, checks="forward").ok
        report = opconform.check_model(model, args, checks="forward", compile=True)
    assert named(report) == {("tanh", "forward")} and "compiled with inductor" in str(report)
    assert [row["status"] for row in report.rows] == ["pass", "pass", "fail"]


def test_a_compilers_backward_is_judged_and_a_fall_back_is_no_pass():
    from torch._dynamo.backends.common import aot_autograd

    def as_it_is(graph, examples):
        return graph

    wrong = {torch.ops.aten.tanh_backward.default: lambda gy, y: gy * (1 - y)}
    backend = aot_autograd(fw_compiler=as_it_is, decompositions=wrong)
    model, args = nn.Sequential(nn.Linear(4, 4), nn.Tanh(), nn.ReLU()), (torch.randn(3, 4),)
    assert named(opconform.check_model(model, args, compile=backend)) == {("tanh", "backward")}
    with torch.compiler.set_stance("force_eager"):
        report = opconform.check_model(model, args, compile=backend)
    assert not report.ok and "ran no compiled graph" in str(report)
    assert "pass compile=True" in str(opconform.check_model(torch.compile(model, backend=backend), args))


def test_the_manuals_walk_through_prints_what_it_shows(tmp_path):
    page = (ROOT / "docs" / "models.md").read_text(encoding="utf-8")
    _, script, take_out, *_ = re.findall(r"```python\n(.*?)```", page, re.DOTALL)
    script += f"{take_out}print(report.listing())\nassert expected.max() > 29 > actual.max()"
    done = command("-c", script, cwd=tmp_path, program=[sys.executable])
    assert done.returncode == 0, done.output
    shown = "".join(re.findall(r"```text\n(.*?)```", page, re.DOTALL)).splitlines()
    # Paths and last digits differ from machine to machine.
    stable = [line for line in shown if not re.search(r"\.\.\./|tolerance", line)]
    assert len(stable) > 15 and set(stable) <= set(done.output.splitlines())


ON_ANOTHER_DEVICE = """
import torch, toy_device, opconform
from torch import nn

def named(report):
    return {(row["op"], row["check"]) for row in report.rows if row["status"] != "pass"}

torch.manual_seed(0)
model = nn.TransformerEncoderLayer(8, 2, 8, dropout=0, activation="gelu")
x = torch.randn(3, 2, 8)
toy_device.KERNELS[torch.ops.aten.gelu.default] = lambda x: nn.functional.gelu(x, approximate="tanh")
report = opconform.check_model(model, (x,), device="toy")
assert named(report) == {("gelu", "forward")} and "on toy:0" in str(report), report
# The CPU's fused attention was given to the device as the function that the model called.
assert "flash_attention_for_cpu" in report.listing() and torch.ops.aten.bmm.default in toy_device.RAN
assert model.linear1.weight.is_cpu

model = nn.Sequential(nn.Linear(8, 4), nn.GELU()).to("toy")
def with_transfers(x):
    return (model(x.to("toy")) * torch.tensor(2.0)).cpu() + 1
assert named(opconform.check_model(with_transfers, (x,))) == {("gelu", "forward")}
assert opconform.check_model(with_transfers, (x,), device="cpu").ok
"""


def test_calls_are_judged_on_the_device_that_is_named_or_else_on_their_own():
    # A device stays registered, so it gets a process of its own.
    done = command("-c", ON_ANOTHER_DEVICE, cwd=ROOT / "tests", program=[sys.executable])
    assert done.returncode == 0, done.output
