"""The kinds of call that a model makes, what a check leaves as it was, and how it is refused."""

import copy
import dataclasses
import inspect
import random
import re

import numpy as np
import pytest

import opconform

torch = pytest.importorskip("torch")
F, nn = torch.nn.functional, torch.nn


@pytest.fixture(autouse=True)
def seeded():
    torch.manual_seed(0)


def variable(*shape):
    return torch.randn(shape, requires_grad=True)


def statuses(report):
    return [(row["op"], row["check"], row["status"]) for row in report.rows]


def not_passing(report):
    return {(op, check): status for op, check, status in statuses(report) if status != "pass"}


def test_a_call_is_distinct_by_its_values_strides_and_constants():
    def model(x, y):
        return x.cumsum(0), x.cumsum(0), y.cumsum(0), x.cumsum(1), x.mT.contiguous().mT.cumsum(0)

    report = opconform.check_model(model, (torch.randn(3, 3), torch.randn(3, 3)), checks="forward")
    times = [line.split()[3] for line in report.listing().splitlines() if "cumsum" in line]
    assert times == ["2", "1", "1", "1"]
    last = report.rows[-1]
    assert last["source"] == f"{__file__}:{inspect.getsourcelines(model)[1] + 1}" and last["module"] == ""
    assert report.case(last["case"]).args[0].stride() == (1, 3)


def test_writes_views_and_free_orders_pass_with_the_values_from_before_the_call():
    def model(x, index):
        y = x.clone()
        y[1:, ::2] += 1
        y.t_().mul_(3)
        y[index] = 0.0
        torch.add(x.detach(), 1, out=torch.empty(0))
        torch.mul(x.detach(), 2, out=torch.empty(3, 4))
        ties = index.repeat(40)
        return y.chunk(2), ties.sort(), ties.topk(3), x.flatten().topk(9, sorted=False)

    x = variable(3, 4)
    report = opconform.check_model(model, (x, torch.tensor([0, 2])))
    assert report.ok and not not_passing(report), report
    added = next(row["case"] for row in report.rows if row["op"] == "add_")
    assert torch.equal(report.case(added).args[0], x[1:, ::2])


@pytest.mark.parametrize(
    ("op", "build", "count"),
    [
        ("mkldnn_rnn_layer", lambda: nn.LSTM(4, 3, bidirectional=True), 1),
        ("_native_multi_head_attention", lambda: nn.MultiheadAttention(4, 2, batch_first=True), 3),
        ("_transformer_encoder_layer_fwd", lambda: nn.TransformerEncoderLayer(4, 2, 6, batch_first=True), 1),
        ("native_batch_norm", lambda: nn.BatchNorm1d(3), 1),
    ],
)
def test_the_fused_ops_of_inference_are_judged(op, build, count):
    if op.startswith("mkldnn") and not torch.backends.mkldnn.is_available():
        pytest.skip("needs a build of PyTorch with oneDNN")
    model, x = build().eval(), torch.randn(2, 3, 4)
    with torch.inference_mode():
        report = opconform.check_model(model, (x,) * count, checks="forward")
    assert (op, "forward", "pass") in statuses(report) and not not_passing(report), report


def test_a_batch_norms_running_statistics_are_judged():
    class Forgetful(torch.utils._python_dispatch.TorchDispatchMode):
        def __torch_dispatch__(self, op, types, args=(), kwargs=None):
            is_norm = op is torch.ops.aten.native_batch_norm.default
            return op(*args[:6], 1.0, args[7]) if is_norm else op(*args, **kwargs or {})

    with Forgetful():
        report = opconform.check_model(nn.BatchNorm1d(3), (torch.randn(5, 3),))
    assert not_passing(report) == {("native_batch_norm", "forward"): "fail"}


class Cube(torch.autograd.Function):
    @staticmethod
    def forward(ctx, x, slope):
        ctx.save_for_backward(x)
        ctx.slope = slope
        return x**3

    @staticmethod
    def backward(ctx, gy):
        return gy * ctx.slope * ctx.saved_tensors[0] ** 2, None


class InNumpy(torch.autograd.Function):
    @staticmethod
    def forward(ctx, x):
        return torch.from_numpy(np.sin(x.detach().numpy()))

    @staticmethod
    def backward(ctx, gy):
        return gy


def test_a_functions_backward_is_held_to_its_forward():
    cube = Cube.apply
    report = opconform.check_model(lambda x: (cube(x, 3), cube(x, 3.1)), (variable(5),))
    assert statuses(report) == [
        ("pow", "forward", "pass"),
        ("cube", "backward", "pass"),
        ("cube", "backward", "fail"),
    ]
    assert "Cube(x=float32[5], slope=3.1)" in str(report) and "the gradient of x is wrong" in str(report)
    assert "apply" not in vars(torch.autograd.function._SingleLevelFunction)


def test_a_custom_op_is_held_to_its_own_code():
    @torch.library.custom_op("opconform_models::twice", mutates_args=())
    def twice(x: torch.Tensor) -> torch.Tensor:
        return x * 2

    twice.register_autograd(lambda ctx, gy: gy * 2.5)
    report = opconform.check_model(twice, (variable(5),))
    assert [status for *_, status in statuses(report)] == ["pass", "fail"]
    assert "opconform_models.twice was judged against its own CPU code" in str(report)


@pytest.mark.parametrize(
    ("model", "reason"),
    [
        (lambda x: x.clone().normal_(), "it draws random numbers"),
        (InNumpy.apply, "takes a tensor out of PyTorch"),
        (lambda x: x.to_sparse(), "sparse"),
        (lambda x: x[1:].as_strided((2,), (2,)), "where a strided tensor's elements lie"),
        (lambda x: torch.tril_indices(3, 3), "no rule for aten.tril_indices"),
        (lambda x: (x - 9).sqrt(), "outside the op's domain"),
        (lambda x: torch.utils.checkpoint.CheckpointFunction.apply(torch.sin, False, x), "checkpoint"),
    ],
)
def test_what_cannot_be_judged_is_listed_with_its_reason(model, reason):
    import torch.utils.checkpoint  # noqa: F401

    report = opconform.check_model(lambda x: (x.cos(), model(x)), (variable(5),))
    assert report.ok and re.search(rf"not judged: .*{reason}", str(report)), report
    row = report.rows[-1]
    assert row["status"] in ("unsupported", "inconclusive") and reason in row["message"]
    with pytest.raises(ValueError, match="was not judged"):
        report.case(row["case"])


def test_a_report_without_a_verdict_on_floats_is_not_ok():
    report = opconform.check_model(lambda x, i: (InNumpy.apply(x), i + 1), (variable(5), torch.arange(3)))
    assert ("add", "forward", "pass") in statuses(report)
    assert not report.ok and not report and "not shown to conform" in str(report)


def test_a_call_that_does_not_fit_into_memory_is_not_green(monkeypatch):
    monkeypatch.setenv("OPCONFORM_MEMORY_MB", "1")
    report = opconform.check_model(lambda x, y: (x.sin(), y.cos()), (variable(3), variable(1 << 21)))
    assert not_passing(report) == {("cos", "forward"): "not_run", ("cos", "backward"): "not_run"}
    assert not report.ok and "1 call did not fit into memory" in str(report)


def test_only_calls_with_a_variable_have_a_backward():
    model = nn.Sequential(nn.Linear(3, 3).requires_grad_(False), nn.Dropout(), nn.Linear(3, 3))
    with torch.no_grad():
        report = opconform.check_model(model, (torch.randn(4, 3),))
    assert {row["module"] for row in report.rows if row["check"] == "backward"} == {"2"}
    assert report.ok and not_passing(report) == {("bernoulli_", "forward"): "unsupported"}


@dataclasses.dataclass
class Cache:
    keys: list


class Stateful(nn.Module):
    def __init__(self):
        super().__init__()
        self.norm, self.steps, self.total = nn.BatchNorm1d(3), 0, torch.zeros(3)
        self.register_buffer("last", torch.zeros(3))

    def forward(self, batch, *, cache):
        y = self.norm(batch["x"][0].add_(1).unsqueeze_(0)[0]) * (random.random() + np.random.rand() + 1)
        self.steps, self.last = self.steps + 1, y[0]
        self.total += y[1]
        self.norm.weight.data *= 2
        cache.keys.append(F.dropout(y))
        y.sum().backward()
        if batch["fails"]:
            raise KeyError("late")
        return {"y": [y]}


@pytest.mark.parametrize("fails", [False, True])
def test_the_model_its_arguments_and_the_generators_stay_as_they_were(fails):
    model, x, cache = Stateful(), torch.randn(4, 3), Cache([])
    pending = (model.norm.weight * x).sum()
    before = copy.deepcopy((model.state_dict(), x))
    states = torch.get_rng_state(), random.getstate(), np.random.get_state()[1]
    if fails:
        with pytest.raises(ValueError, match="the model raises on these arguments: KeyError: 'late'"):
            opconform.check_model(model, ({"x": [x], "fails": True},), {"cache": cache})
    else:
        assert opconform.check_model(model, ({"x": [x], "fails": False},), {"cache": cache}).ok
    torch.testing.assert_close((model.state_dict(), x), before, rtol=0, atol=0)
    assert (model.steps, cache.keys, model.training) == (0, [], True)
    assert not model.total.any() and not model.total.requires_grad
    assert all(parameter.grad is None for parameter in model.parameters())
    assert torch.equal(torch.get_rng_state(), states[0]) and random.getstate() == states[1]
    assert np.array_equal(np.random.get_state()[1], states[2])
    pending.backward()


def test_a_functions_modules_are_named_and_left_alone():
    norm, others = nn.BatchNorm1d(3), [nn.BatchNorm1d(3)]
    weight = others[0].weight

    def model(x):
        return torch.func.functional_call(others[0], {"weight": 2 * weight}, norm(x))

    report = opconform.check_model(model, (torch.randn(4, 3),))
    assert report.ok and {row["module"] for row in report.rows} == {"", "norm", "BatchNorm1d"}
    assert others[0].weight is weight and not any(m.running_mean.any() for m in (norm, *others))


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"model": "gpt2"}, "model: expected a PyTorch module or function, not a str"),
        ({"args": torch.ones(3)}, r"write one argument as \(x,\)"),
        ({"kwargs": torch.ones(3)}, "kwargs: expected a dict"),
        ({"checks": ["backwards"]}, "did you mean 'backward'"),
        ({"checks": []}, "checks: "),
        ({"device": "gpu"}, "device: PyTorch cannot copy a tensor to 'gpu'"),
        ({"device": "cuda:99"}, "device: PyTorch cannot copy a tensor to 'cuda:99'"),
        ({"device": "meta"}, "device: PyTorch cannot copy a tensor to 'meta'"),
        ({"compile": "inducter"}, "did you mean 'inductor'"),
        ({"args": (torch.ones(2, 5),)}, r"cannot be multiplied.*\nthe op is aten.addmm.*, in 0, at "),
        ({"model": nn.Linear(3, 3).requires_grad_(False)}, "nothing to differentiate"),
        ({"model": nn.LazyLinear(3)}, "lazy modules"),
        ({"model": np.sin, "args": (np.ones(3),)}, "called no PyTorch op"),
    ],
)
def test_a_wrong_call_is_refused_with_its_cause(changes, cause):
    call = {"model": nn.Sequential(nn.Linear(3, 3)), "args": (torch.ones(2, 3),)}
    with pytest.raises(ValueError, match=cause):
        opconform.check_model(**call | changes)


def test_a_call_with_a_complex_result_is_judged():
    report = opconform.check_model(torch.fft.rfft, (variable(6),))
    assert [row["status"] for row in report.rows] == ["pass", "pass"]
