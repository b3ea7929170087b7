"""What a call of `check` does to its process, what it says, and how it is refused."""

import gc
import json
import random
import re
import sys
import weakref

import numpy as np
import pytest
from harness import command

import opconform

torch = pytest.importorskip("torch")


def variable(*shape):
    return torch.randn(shape, generator=torch.Generator().manual_seed(0)).requires_grad_()


def test_importing_the_package_imports_no_framework_and_a_check_only_its_own(tmp_path):
    script = """
import sys, opconform
assert not {"numpy", "pydantic", "autograd"} & set(sys.modules)
import numpy as np
opconform.assert_conforms(np.square, lambda x: x * x, (np.ones(3),), checks=["forward"], tier="smoke")
assert not {"torch", "jax", "tensorflow"} & set(sys.modules)
"""
    env = {"OPCONFORM_CACHE": str(tmp_path / "cache")}
    done = command("-c", script, cwd=tmp_path, env=env, program=[sys.executable])
    assert (done.returncode, done.output) == (0, "")
    assert not list(tmp_path.iterdir())


def test_the_example_comes_first_with_its_own_values_and_strides():
    seen = []

    def kernel(x, row):
        seen.append((x.clone(), x.stride(), x.storage_offset(), row.stride()))
        return x + row

    x, row = variable(9, 12).detach()[1:, ::3].T, torch.arange(8.0).expand(4, 8)
    report = opconform.assert_conforms(kernel, torch.add, (x, row), checks="forward", tier="example")
    ((values, *layout),) = seen
    assert torch.equal(values, x) and layout == [(3, 12), 12, (0, 1)]
    assert [row["case"] for row in report.rows] == ["kernel/float32/in:given/example"]
    assert report.case(report.rows[0]["case"]).args[0].stride() == (3, 12)


def flags():
    backends = torch.backends
    newer = []
    if hasattr(backends, "fp32_precision"):
        newer = backends.cuda.matmul, backends.cudnn.conv, backends.cudnn.rnn, backends.mkldnn.matmul
    return [
        backends.cuda.matmul.allow_tf32,
        backends.cudnn.allow_tf32,
        *(flag.fp32_precision for flag in newer),
    ]


def test_the_caller_s_state_is_left_as_it_was():
    class Unruly(torch.nn.Linear):
        def forward(self, x):
            assert flags()[:2] == [False, False]
            torch.manual_seed(1), np.random.seed(1), random.seed(1), torch.set_default_dtype(torch.float64)
            self.calls += 1
            return super().forward(x.mul_(1))

    def state():
        tensors = [x, x.grad, kernel.calls, *kernel.parameters(), *reference.parameters()]
        return (
            [(id(t), t.tolist(), t._version) for t in tensors],
            [parameter.grad for parameter in (*kernel.parameters(), *reference.parameters())],
            (torch.get_rng_state().tolist(), np.random.get_state()[1].tolist(), random.getstate()),
            (torch.get_default_dtype(), torch.is_grad_enabled(), flags(), list(sys.path)),
        )

    kernel, reference, x = Unruly(6, 4), torch.nn.Linear(6, 4), variable(3, 6)
    kernel.register_buffer("calls", torch.zeros(()))
    x.grad = torch.ones(3, 6)
    torch.set_float32_matmul_precision("high")
    try:
        with torch.no_grad():
            before = state()
            opconform.assert_conforms(kernel, reference, (x,), mutates=["x"], tier="smoke")
            assert state() == before
    finally:
        torch.set_float32_matmul_precision("highest")


def test_nothing_of_the_caller_s_is_kept_once_the_report_is_gone():
    x = variable(3, 6)
    alive = weakref.ref(x)
    opconform.check(torch.tanh, torch.tanh, (x,), tier="smoke")
    del x
    gc.collect()
    assert alive() is None


def picky(x):
    assert x.is_contiguous() and x.shape[-1] % 16 == 0, "wants contiguous rows of 16"
    return x.tanh()


def test_a_kernel_may_refuse_derived_cases_and_is_still_judged_in_every_regime_and_at_length():
    report = opconform.assert_conforms(picky, torch.tanh, (variable(4, 256),), checks="forward")
    status = {row["case"]: row["status"] for row in report.rows}
    assert status["picky/x_dim1=15/float32"] == "unsupported"
    assert status["picky/float32/spread"] == status["picky/x_dim0=2,x_dim1=4096/float32/positive"] == "pass"
    assert re.search(
        r"unsupported: .*wants contiguous rows of 16\)\n  picky/\S+ and \d+ other cases", str(report)
    )


def test_a_kernel_that_raises_on_the_example_fails_once_with_its_traceback():
    with pytest.raises(AssertionError) as caught:
        opconform.assert_conforms(picky, torch.tanh, (variable(4, 17),))
    assert str(caught.value).count("the kernel raises") == 1
    assert re.search(r'test_calls.py", line \d+, in picky\n +assert x.is_contiguous', str(caught.value))


def test_a_dtype_that_the_kernel_refuses_is_not_ok():
    def single(x):
        assert x.dtype == torch.float32
        return x.tanh()

    report = opconform.check(
        single, torch.tanh, (variable(4, 9),), dtypes=["float32", "float16"], tier="example"
    )
    assert not report and {row["status"] for row in report.rows} == {"pass", "unsupported"}
    assert "forward was asked for, and has no verdict in float16" in str(report)


def test_a_failure_is_one_paragraph_that_leads_to_its_tensors(tmp_path):
    def ignores_strides(x):
        return x.as_strided(x.shape, (x.shape[1], 1)).tanh()

    report = opconform.check(ignores_strides, torch.tanh, (variable(4, 9),), checks="forward")
    assert sum(row["status"] == "fail" for row in report.rows) > 2
    assert str(report).startswith("ignores_strides has 1 fault\n")
    assert "likely cause: only when strided" in str(report)
    (name,) = re.findall(r'\.case\("(.*)"\)', str(report))
    case = report.case(name)
    assert np.allclose(case.args[0].tanh().detach(), case.expected["forward"]["y"])
    assert not np.allclose(ignores_strides(*case.args).detach(), case.expected["forward"]["y"], atol=1e-3)

    report.write(tmp_path)
    assert {path.name for path in tmp_path.iterdir()} == {
        "results.json",
        "index.html",
        "matrix.md",
        "junit.xml",
    }
    assert json.loads((tmp_path / "results.json").read_bytes())["results"] == report.rows
    assert command("report", tmp_path / "results.json", "--gate", cwd=tmp_path).returncode == 1


def test_a_known_deviation_of_the_framework_s_op_does_not_excuse_a_kernel_of_that_name():
    def hard_sigmoid(x):
        return torch.nn.functional.hardsigmoid(x)

    args = (variable(4, 9).double(),)
    report = opconform.check(hard_sigmoid, lambda x: (x / 6 + 0.5).clamp(0, 1), args, tier="example")
    assert [row["status"] for row in report.rows] == ["pass", "fail"]


X, LAYER = variable(3, 4), torch.nn.Linear(4, 2)


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"reference": lambda x: x @ x}, "the reference raises on the example: RuntimeError: .*mat1 and"),
        ({"reference": lambda x: (x + 1, x + 2)}, r"the kernel returns y, the reference y\[0\], y\[1\]"),
        ({"kernel": lambda x: {"y": x + 1}}, r"the kernel returns y\['y'\], the reference y$"),
        ({"kernel": lambda x: None}, "the kernel returns nothing"),
        ({"kernel": lambda x: 1.0}, "the kernel's result is a float, not a torch tensor"),
        ({"kernel": 3}, "kernel: expected a function"),
        ({"kernel": lambda x: X.tanh()}, "the kernel uses the example's own 'x'"),
        ({"kernel": torch.nn.Linear(4, 2, bias=False), "reference": LAYER}, "parameters do not pair up"),
        ({"reference": lambda x: torch.nn.functional.dropout(x)}, "draws random numbers"),
        ({"reference": lambda x: np.sin(x) * np.random.rand()}, "draws random numbers"),
        ({"reference": lambda x: x.argmax()}, "nothing to differentiate: the reference returns no float"),
        ({"args": (X.detach(),)}, "nothing to differentiate: no tensor has requires_grad=True"),
        ({"args": (1.0,)}, "no PyTorch, JAX or NumPy tensor among the arguments"),
        ({"args": X}, r"write one argument as \(x,\)"),
        ({"args": (X.to_sparse(),)}, "'x' is sparse_coo"),
        ({"args": (X[0, :1].expand(1 << 29),)}, "over the limit of 268,435,456 elements"),
        ({"mutates": ["xx"]}, r"mutates: the example has no argument 'xx' \(did you mean 'x'\?\)"),
        ({"mutates": [1]}, "mutates: the example has no argument 1; the tensors are x"),
        ({"ranges": {"weight": (0, 1)}}, "ranges: the example has no argument 'weight'"),
        ({"ranges": {"x": (1, 0)}}, r"ranges: expected \(low, high\) for 'x'"),
        ({"ranges": {"x": (1e5, 1e6)}, "dtypes": "float16"}, "ranges: float16 has no value in"),
        ({"checks": ["backwards"]}, "did you mean 'backward'"),
        ({"checks": []}, r"checks: \[\] is not one of forward"),
        ({"dtypes": ["int8"]}, "dtypes: 'int8' is not one of"),
        ({"computes_in": "fp32"}, "computes_in: 'fp32' is not one of"),
        ({"must_detect": 0}, "must_detect: expected a number above 0"),
        ({"tier": "fast"}, "tier: 'fast' is not one of example, smoke, quick, full"),
    ],
)
def test_a_wrong_call_is_refused_with_its_cause(changes, message):
    call = {"kernel": lambda x: x.tanh(), "reference": lambda x: x.tanh(), "args": (X,)} | changes
    with pytest.raises(ValueError, match=message):
        opconform.check(**call)
