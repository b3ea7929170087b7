import pytest

from opconform.runner.items import Runner
from opconform.runner.options import Options
from opconform.runner.plan import make_plan
from opconform.spec.load import load_spec, shipped_files
from opconform.tools.audit import verdict
from opconform.tools.audit.mutants import Mutant

X = {"x": {"shape": [3, 4]}}


@pytest.fixture(scope="module")
def runner():
    with Runner(make_plan(Options(backends=(verdict.BACKEND,), ops=("elu",)))) as one:
        yield one


@pytest.fixture
def audit(runner, write):
    return lambda **spec: verdict.audit(runner, load_spec(write("spec.yaml", op="mine", **spec)))


@pytest.mark.parametrize("op", ["elu", "softmax", "embedding", "matmul", "conv2d"])
def test_a_sample_of_shipped_specs_has_no_survivor(runner, op):
    found = verdict.audit(runner, load_spec(shipped_files()[op]))
    assert found.is_sound and len(found.caught) > 20
    assert found.smallest["forward"]["float32"] <= 1e-5


def test_every_kind_is_caught_and_only_true_equivalents_are_excused(audit):
    inputs = X | {"w": {"shape": [3, 4]}}
    found = audit(params={"k": [1.0, 2.0]}, inputs=inputs, reference="np.sin(k * x) * w")
    kinds = "zeros identity scaled border term param strides precision stale overwrites"
    assert {mutant.kind for mutant in found.caught} == set(kinds.split())
    assert Mutant("term", "double_backward", "x", "w") in found.caught
    # The op is linear in w.
    assert found.equivalent == [Mutant("term", "double_backward", "w", "w")]
    assert found.is_sound and not found.warnings
    errors = found.smallest["backward"]
    assert errors["float64"] < 1e-13 < 1e-7 < errors["float32"] < errors["float16"] < errors["bfloat16"]


def test_a_wide_tolerance_lets_mutants_survive(write, opconform):
    loose = {"reason": "none", "float32": {"atol": 0.01, "rtol": 0.01}, "float16": {"atol": 100}}
    spec = write(
        "s.yaml", op="s", inputs=X, reference="np.tanh(x)", dtypes=["float32", "float16"], tolerance=loose
    )
    done = opconform("audit", "--spec", spec)
    assert done.returncode == 1
    assert "survivor: forward: y is too large" in done.stdout
    assert "survivor: forward: float32 is computed in float16" in done.stdout
    assert "in float16 the tolerance of y is as large as the values" in done.stdout
    assert "survivor: forward: y is all zeros" not in done.stdout


def test_a_control_that_fails_catches_nothing(audit):
    tight = {"reason": "none", "scale": 1e-6}
    found = audit(inputs=X, reference="np.tanh(x)", dtypes=["float32"], tolerance=tight)
    assert found.false_alarms and not found.is_sound


@pytest.mark.parametrize(
    ("spec", "warning"),
    [
        ({"params": {"k": [1, 2]}, "reference": "np.sin(x) + 0 * k"}, "param k has no effect: 2 gives"),
        ({"params": {"k": [1, 2]}, "reference": "np.sin(x)"}, "param k has no effect: neither"),
        ({"reference": "np.sum(ref.softmax(x), -1)"}, "the expected gradient of x is all zero"),
        ({"reference": "np.log(x)"}, "of the elements of y are unjudged"),
        (
            {"inputs": {"x": {"shape": [9], "range": [0.1, 1]}}, "reference": "np.maximum(x, 0)"},
            "ranges hide",
        ),
    ],
)
def test_weak_specs_are_warned_of(audit, spec, warning):
    assert warning in "\n".join(audit(**{"inputs": X, "dtypes": ["float64"], **spec}).warnings)


def test_a_reference_that_raises_exits_2(write, opconform):
    done = opconform("audit", "--spec", write("s.yaml", op="s", inputs=X, reference="x.nothing"))
    assert done.returncode == 2 and "s.yaml" in done.stderr and "Traceback" not in done.stderr
