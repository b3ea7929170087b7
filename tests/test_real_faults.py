"""Faults of real frameworks, each found by tier `quick` on a plain spec that lists no case for it."""

import math

import pytest
from harness import failures, need, rows_of, write

from opconform.cases.naming import resolve
from opconform.oracle.expected import expect
from opconform.spec.load import load_spec

# Each has the right values at one input, by check, and the part of a case id or variant that shows it.
SPECS = {
    "log_sum": """
        params: {shape: [[3, 19]]}
        inputs: {x: {shape: shape}}
        reference: ref.logsumexp(x, -1)
        bindings:
          torch: {forward: "torch.logsumexp(x, -1)", forms: reverse_over_forward}
          chainer: F.logsumexp(x, -1)
    """,
    "cardinal_sine": """
        params: {shape: [[3, 19]]}
        inputs: {x: {shape: shape}}
        reference: ref.limit(lambda t: np.sin(np.pi * t) / (np.pi * t), x, [1, 0, -np.pi**2 / 6, 0])
        bindings: {torch: torch.sinc(x)}
    """.replace("reference: ", "reference: |\n          "),
    "determinant": """
        params: {n: [3]}
        inputs: {a: {shape: [n, n]}}
        reference: np.linalg.det(a)
        bindings: {torch: torch.linalg.det(a)}
    """,
    "running_product": """
        params: {shape: [[3, 5]]}
        inputs: {x: {shape: shape}}
        reference: np.cumprod(x, -1)
        bindings: {torch: {forward: "torch.cumprod(x, -1)", forward_over_forward: true}}
    """,
    "attend": """
        params: {causal: [false, true], scale: [0.5]}
        inputs: {q: {shape: [1, 1, 4, 4]}, k: {shape: [1, 1, 4, 4]}, v: {shape: [1, 1, 4, 4]}}
        reference: ref.softmax(np.where(np.tri(4, dtype=bool) | (not causal), scale * q @ k.mT, -np.inf)) @ v
        bindings: {torch: "F.scaled_dot_product_attention(q, k, v, is_causal=causal, scale=scale)"}
    """,
    "times": """
        params: {shape_a: [[19]], shape_b: [[19]]}
        inputs: {a: {shape: shape_a, mixed: promoted}, b: {shape: shape_b, mixed: promoted}}
        reference: a * b
        bindings: {torch: {forward: a * b, mixed: true}}
    """,
    "moments": """
        params: {shape: [[5]]}
        dtypes: [float32]
        inputs: {x: {shape: shape}}
        reference: np.var(x), np.mean(x)
        bindings: {torch: "torch.var_mean(x, correction=0)"}
    """,
    "whole_quotient": """
        dtypes: [float32]
        inputs: {a: {shape: [40]}, b: {shape: [40], value: "np.where(b == 0, 1, b)"}}
        reference: np.floor_divide(a, b)
        bindings: {torch: a // b}
    """,
    "power": """
        inputs: {x: {shape: [40], range: [0, .inf]}, p: {shape: [40]}}
        reference: x ** p
        bindings: {torch: x ** p}
    """,
}


def spec_of(folder, op):
    return write(folder / f"{op}.yaml", f"        op: {op}{SPECS[op]}".rstrip() + "\n")


def failing(folder, op, backend, check):
    return [
        f"{row.case} {row.variant}"
        for row in failures(rows_of(backend, spec_of(folder, op), checks=(check,)))
    ]


@pytest.mark.parametrize(
    ("op", "backend", "check", "mark"),
    [
        pytest.param(
            "log_sum", "torch", "backward", "float32/pm1e9", id="a well-defined result at large values"
        ),
        pytest.param(
            "cardinal_sine", "torch", "double_backward", "float64/zeros", id="a removable singularity"
        ),
        pytest.param("log_sum", "chainer", "forward", "/masked", id="a limit at infinity"),
        pytest.param("determinant", "torch", "backward", "/rank_deficient", id="a rank-deficient matrix"),
        pytest.param("running_product", "torch", "jvp", "zeros forward_over_forward", id="an exact point"),
        pytest.param(
            "log_sum", "torch", "double_backward", " reverse_over_forward", id="reverse over forward"
        ),
        pytest.param("attend", "torch", "forward", "causal=true,scale=0.0/", id="a param at zero"),
        pytest.param("times", "torch", "forward", "shape_a=[]/float16/a:float32", id="a wider 0-d operand"),
        pytest.param("power", "torch", "backward", "float16/subnormal", id="a step past float16's range"),
    ],
)
def test_general_generation_finds(tmp_path, op, backend, check, mark):
    need(backend)
    assert any(mark in row for row in failing(tmp_path, op, backend, check))


@pytest.mark.parametrize(("op", "regime"), [("moments", "empty"), ("whole_quotient", "quotients")])
def test_general_generation_finds_what_only_the_compiler_gets_wrong(tmp_path, op, regime):
    need("torch", "c++")
    from opconform.cases.tiers import draw

    path = spec_of(tmp_path, op)
    # Each case is compiled, so the others of the tier are spared.
    cases = tuple(case.id for case in draw(load_spec(path), "quick") if case.regime == regime)
    statuses = {
        backend: {
            row.status for row in rows_of(backend, path, cases=cases, checks=("forward",), call_timeout=300)
        }
        for backend in ("torch", "torch-compile")
    }
    assert statuses == {"torch": {"pass"}, "torch-compile": {"fail"}}


def right(folder, case, quantity):
    """The first tensor's values, and the upstream gradient and tangents that they belong to."""
    spec = load_spec(spec_of(folder, case.partition("/")[0]))
    expected = expect(spec, resolve(spec, case), 0)
    target = next(iter(expected.targets[quantity].values()))
    assert (target.tolerance < 1e-2 * abs(target.value).max()).all() or (target.tolerance == 0).all()
    return target.value, expected


def test_the_weights_of_equal_large_values_are_equal(tmp_path):
    gx, expected = right(tmp_path, "log_sum/shape=[2],x=1e8/float32", "backward")
    assert gx / expected.gy[0] == pytest.approx([0.5, 0.5])


def test_sinc_bends_at_zero(tmp_path):
    hx, expected = right(tmp_path, "cardinal_sine/shape=[1],x=0/float64", "double_backward")
    assert hx / expected.gy[0] / expected.tangents["x"] == pytest.approx([-(math.pi**2) / 3])


def test_the_log_of_nothing_is_minus_infinity(tmp_path):
    y, _ = right(tmp_path, "log_sum/shape=[2],x=-Infinity/float32/masked", "forward")
    assert y == -math.inf


def test_a_singular_matrix_has_a_gradient_of_its_determinant(tmp_path):
    ga, expected = right(tmp_path, "determinant/a=[[0,1],[0,1]],n=2/float64", "backward")
    assert (ga / expected.gy[0]).ravel() == pytest.approx([1, 0, -1, 0])


def test_a_quotient_is_that_of_the_exact_operands(tmp_path):
    y, _ = right(tmp_path, "whole_quotient/a=1,b=0.1/float32", "forward")
    assert set(y) == {9}


def test_the_mean_of_nothing_is_nan(tmp_path):
    y, _ = right(tmp_path, "moments/shape=[0]/float32/empty", "forward")
    assert math.isnan(y)


@pytest.mark.filterwarnings("error")
def test_the_determinant_of_nothing_is_one(tmp_path):
    y, _ = right(tmp_path, "determinant/n=0/float32/empty", "forward")
    assert y == 1
