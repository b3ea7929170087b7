import math
import re
from dataclasses import replace

import pytest

from opconform.checks import Quantity
from opconform.ids import Case
from opconform.runner.items import Runner
from opconform.runner.options import Options
from opconform.runner.plan import make_plan
from opconform.spec.load import load_spec, shipped_files
from opconform.tools.audit import sharpness, tables, verdict
from opconform.tools.audit.mutants import Mutant
from opconform.tools.audit.sharpness import Measured, Setup, Sharpness
from opconform.tools.audit.widths import SIZES, cases_by_size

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
    kinds = "zeros identity scaled border term param strides precision stale overwrites flushes form"
    assert {mutant.kind for mutant in found.caught} == set(kinds.split())
    assert Mutant("term", "double_backward", "x", "w") in found.caught
    # The op is linear in w.
    assert found.equivalent == [Mutant("term", "double_backward", "w", "w")]
    assert found.is_sound and not found.warnings
    errors = found.smallest["backward"]
    assert errors["float64"] < 1e-13 < 1e-7 < errors["float32"] < 1e-4


def test_a_wide_tolerance_lets_mutants_survive(write, opconform):
    loose = {"reason": "none", "float32": {"atol": 0.01, "rtol": 0.01}, "float16": {"atol": 100}}
    spec = write(
        "s.yaml", op="s", inputs=X, reference="np.tanh(x)", dtypes=["float32", "float16"], tolerance=loose
    )
    done = opconform("audit", "--spec", spec)
    assert done.returncode == 1
    assert "survivor: forward: y is too large" in done.stdout
    assert "survivor: forward: float32 is computed in float16" in done.stdout
    assert re.search(r"in float16 an error of \S+ in y would pass", done.stdout)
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


@pytest.fixture
def measure(runner, write):
    return lambda **spec: sharpness.measure(runner, load_spec(write("spec.yaml", op="mine", **spec)))


def test_the_ladder_finds_the_error_that_a_fixed_tolerance_allows(measure):
    # Near 1, float16 has steps of 2u: 1 + 2.5u rounds to 1 + 2u and passes, and 1 + 3u to 1 + 4u.
    fixed = {"reason": "none", "float16": {"atol": 0, "rtol": 2.75 * 2**-11}}
    found = measure(inputs=X, reference="1 + 0 * x", dtypes=["float16"], tolerance=fixed)
    (one,) = found.errors[Setup("float16", None, Quantity.FORWARD)].values()
    assert (one.claimed, one.caught) == (2.75, 3)
    # The right gradient is zero, so there is nothing to scale or lose.
    assert Setup("float16", None, Quantity.BACKWARD) not in found.errors and not found.planted


def test_sharpness_is_measured_at_every_width_and_lost_gradients_fail(measure):
    inputs = {"x": {"shape": ["n", 2]}, "w": {"shape": [2]}}
    found = measure(params={"n": [5]}, inputs=inputs, reference="np.tanh(x) * w", dtypes=["bfloat16"])
    for quantity in sharpness.QUANTITIES:
        usual, claimed = (found.errors[Setup("bfloat16", claim, quantity)] for claim in sharpness.CLAIMS)
        assert [one.case.settings.get("n") for one in usual.values()] == [None, 512, 4099, 32000]
        assert all(claimed[size].caught < usual[size].caught < math.inf for size in SIZES)
    assert found.is_sound and found.planted["fail"] > 20


def test_a_width_that_costs_too_much_is_left_out(write):
    inputs = {"x": {"shape": [40, "n"]}}
    spec = load_spec(write("s.yaml", op="s", params={"n": [5]}, inputs=inputs, reference="np.sum(x, 1)"))
    assert [size for size, cases in cases_by_size(spec, "bfloat16").items() if cases] == list(SIZES[:3])
    assert list(cases_by_size(spec, "bfloat16", 512)) == list(SIZES[:2])


def test_a_lost_gradient_that_passes_is_a_survivor(measure, monkeypatch):
    honest = sharpness.Trials.row

    def blind(self, mutant, *rest):
        return honest(self, replace(mutant, kind="control") if mutant.kind == "missing" else mutant, *rest)

    monkeypatch.setattr(sharpness.Trials, "row", blind)
    found = measure(inputs=X, reference="2 * x", dtypes=["bfloat16"])
    assert {mutant for mutant, _ in found.escapes} == {Mutant("missing", "backward", "x")}
    assert not found.is_sound and found.planted["fail"] == found.planted["pass"] == len(found.escapes)


def test_the_summary_gives_percentiles_and_names_the_blunt_ops():
    setup = Setup("float16", None, Quantity.FORWARD)
    found = [
        Sharpness(f"op{i}", {setup: {"small": Measured(caught, 1, Case("op", "float16"), "y")}})
        for i, caught in enumerate([1, 2, 2, 3, 3, 4, 5, 6, 8, 12, math.inf])
    ]
    _, row, blunt, _ = tables.of_all(found)
    assert "4u / 12u (11)" in row
    assert blunt == "over 8u in float16 forward: op9 (small: 12u), op10 (small: none)"


def test_sharpness_alone_plants_no_other_mutant(write, opconform):
    spec = write("s.yaml", op="s", inputs=X, reference="np.tanh(x)")
    done = opconform("audit", "--sharpness", "--spec", spec)
    assert done.returncode == 0 and "mutants:" not in done.stdout
    assert "bfloat16 backward, computes_in float32" in done.stdout and " 0 pass" in done.stdout
