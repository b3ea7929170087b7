"""The oracle's derivatives, and what it does and does not judge."""

import json

import numpy as np
import pytest
from harness import arrays_backend, failures, need, rows_of, write

from opconform.cases.naming import resolve
from opconform.oracle.expected import expect
from opconform.spec.load import load_spec


def spec_file(tmp_path, reference, shape=(3, 5), **keys):
    fields = {"op": "f", "inputs": {"x": {"shape": list(shape)}}, "reference": reference}
    return write(tmp_path / "f.yaml", json.dumps(fields | keys))


def oracle(tmp_path, reference, case="f/float64", shape=(3, 5), **keys):
    spec = load_spec(spec_file(tmp_path, reference, shape, **keys))
    return expect(spec, resolve(spec, case), 0)


def at(tmp_path, reference, values, dtype="float32"):
    return oracle(tmp_path, reference, f"f/x={json.dumps(values)}/{dtype}", [len(values)])


@pytest.mark.parametrize(
    "expression",
    [
        *(
            f"np.abs(np.fft.{f}(x, {n}, {axis}, {norm!r}))"
            for f in ("fft", "ifft", "rfft", "irfft")
            for n, axis, norm in ((None, -1, None), (3, 1, "ortho"), (8, 0, "forward"))
        ),
        "np.fft.irfft2(np.fft.rfft2(x) ** 2, (3, 5))",
        "np.fft.fftn(x).imag",
        "np.tile(x, 2)",
        "np.repeat(x, 2, axis=-1)",
        "x.repeat([1, 2, 3], 0)",
        "np.transpose(x[None], (-1, 0, -2))",
        "x[None].transpose(2, 0, 1)",
        "np.lib.stride_tricks.sliding_window_view(x, 2, axis=-1)",
        "np.take(x, [0, 0, 2], axis=1)",
        "np.take_along_axis(x, np.argsort(-x), 1)",
        "np.flip(x, 0) * np.roll(x, (1, 2), (0, 1))",
        *(f"np.pad(x, 2, mode='{mode}')" for mode in ("constant", "reflect", "symmetric", "edge", "wrap")),
        "np.einsum('ii,ij->j', x[:, :3], x)",
        "np.where(x > 0, x[0], x[:, :1])",
        "np.prod(x, (0, 1), keepdims=True) + x.prod(0) + np.cumprod(x, -1) + x.cumsum(-2)",
        "np.sort(x, 0) + np.median(x, 1, keepdims=True)",
        "x.var(0, ddof=1) + np.std(x) + x.mean(axis=-1, keepdims=True)",
        "np.linalg.norm(x, axis=1, keepdims=True) + np.linalg.norm(x, 1, 0) + np.linalg.norm(x)",
        "np.clip(x, x[0, 0], 1) + np.trace(x, 1) + np.broadcast_to(x[0], (2, 3, 5))",
        "np.concatenate(np.split(x, [2], 1)[::-1], 1)",
        "np.linalg.solve(x @ x.T + np.eye(3), x) * np.linalg.slogdet(x @ x.T)[1]",
        "np.linalg.eigh(x @ x.T)[0]",
    ],
)
def test_np_has_numpys_values_and_derivatives_that_pass_the_cross_check(tmp_path, expression):
    expected = oracle(tmp_path, f"np.sin({expression})")
    plain = np.sin(eval(expression, {"np": np, "x": expected.operands.arrays["x"]}))
    np.testing.assert_allclose(expected.targets["forward"]["y"].value, plain, atol=1e-13)
    gradient = expected.targets["backward"]["x"]
    assert gradient.value.any() and np.all(gradient.tolerance < 1e-9)


def judged(expected, quantity):
    return np.isfinite(next(iter(expected.targets[quantity].values())).sharp_tolerance).tolist()


def test_a_kink_is_not_judged_and_does_not_widen_its_neighbours(tmp_path):
    expected = at(tmp_path, "np.maximum(x, 0)", [0, 1, -1])
    assert judged(expected, "forward") == [True, True, True]
    assert judged(expected, "backward") == [False, True, True]
    assert expected.targets["backward"]["x"].tolerance[1] < 1e-5


def test_a_zero_or_a_tie_is_not_always_a_kink(tmp_path):
    elu = at(tmp_path, "np.where(x > 0, x, np.expm1(x))", [0, 1])
    assert (judged(elu, "backward"), judged(elu, "double_backward")) == ([True, True], [False, True])
    assert judged(at(tmp_path, "np.logaddexp(x[0], x[1])", [2, 2]), "double_backward") == [True, True]
    assert judged(at(tmp_path, "np.sign(x) + np.floor(x)", [0, 2]), "forward") == [True, True]


def test_ties_of_three_and_ties_within_rounding_are_not_judged(tmp_path):
    assert judged(at(tmp_path, "np.sort(x)", [1, 1, 1, 5]), "backward") == [False, False, False, True]
    near = [1 / 3 + 1e-4, 1]
    assert judged(at(tmp_path, "np.abs(3 * x - 1)", near, "float16"), "backward") == [False, True]
    assert judged(at(tmp_path, "np.abs(3 * x - 1)", near, "float32"), "backward") == [True, True]


def test_a_small_share_of_a_large_tie_is_not_judged(tmp_path):
    expected = at(tmp_path, "np.max(x[1:]) + 100 * x[0]", [1] * 200, "bfloat16")
    assert judged(expected, "backward") == [True] + [False] * 199


def test_exact_points_have_their_true_derivatives(tmp_path):
    product = at(tmp_path, "np.prod(x)", [0, 2, 3])
    assert (product.targets["backward"]["x"].value / product.gy[0]).tolist() == [6, 0, 0]
    power = at(tmp_path, "x ** 1.0", [0])
    assert power.targets["double_backward"]["x"].value == [0] and judged(power, "double_backward") == [True]


def test_a_reference_that_overflows_judges_nothing_there(tmp_path):
    assert judged(at(tmp_path, "np.log1p(np.exp(x))", [1, 1000]), "forward") == [True, False]


def test_an_override_replaces_or_scales_the_tolerance(tmp_path):
    def tolerance(**override):
        keys = {"tolerance": override | {"reason": "a test"}} if override else {}
        return oracle(tmp_path, "2 + 0 * x", **keys).targets["forward"]["y"].tolerance

    np.testing.assert_allclose(tolerance(scale=4), 4 * tolerance())
    np.testing.assert_allclose(tolerance(float64={"atol": 0.1, "rtol": 0.01}), 0.12)


# Ops that no shipped spec has, each beside a kernel that is right but computes it another way.
UNSEEN = {
    "1 / (1 + np.exp(-x))": ("(1 + np.tanh(x / 2)) / 2", "y * (1 - y)"),
    "x / (1 + np.exp(-x))": (
        "x * (1 + np.tanh(x / 2)) / 2",
        "(s := (1 + np.tanh(x / 2)) / 2) * (1 + x * (1 - s))",
    ),
    "x * np.tanh(np.log1p(np.exp(x)))": (
        "x * np.tanh(np.logaddexp(x, 0))",
        "(t := np.tanh(np.logaddexp(x, 0))) + x * (1 - t * t) * (1 + np.tanh(x / 2)) / 2",
    ),
    "x / (1 + np.abs(x))": ("x / (1 + abs(x))", "(1 - abs(y)) ** 2"),
    "x - np.tanh(x)": ("x - np.tanh(x)", "np.tanh(x) ** 2"),
    "np.sign(x) * np.maximum(np.abs(x) - 0.7, 0)": (
        "x - np.clip(x, -0.7, 0.7)",
        "(abs(x) > 0.7).astype(x.dtype)",
    ),
}


@pytest.mark.parametrize("reference", UNSEEN)
def test_right_kernels_for_unseen_ops_raise_no_alarm(tmp_path, reference):
    forward, slope = UNSEEN[reference]
    binding = {"forward": forward, "backward": f"y = {forward}\nreturn dict(x=gy * ({slope}))"}
    backend, spec = arrays_backend(tmp_path, {"f": binding}), spec_file(tmp_path, reference, (3, 67))
    for seed in range(2):
        rows = rows_of(
            backend, spec, seed=seed, checks=("forward", "backward"), dtypes=("float32", "float64")
        )
        assert not failures(rows)
        assert sum(row.status == "pass" for row in rows) > 0.9 * len(rows)


@pytest.mark.parametrize(
    ("case", "seed"),
    [
        # Two tied maxima of 10⁴, where the curvature is stationary and only the shift's rounding is left.
        ("logsumexp/float32/spread", 13),
        # product / x, differentiated again at a small x.
        ("prod/shape=[2,3,2,3]/float32/in:channels_last/gy:broadcast/small", 1),
        ("cumprod/float32", 0),
    ],
)
def test_the_usual_formulas_for_second_derivatives_raise_no_alarm(case, seed):
    need("torch")
    rows = rows_of("torch", cases=(case,), checks=("double_backward",), seed=seed)
    assert {row.status for row in rows} == {"pass"}


def test_lgamma_is_positive_at_both_infinities(tmp_path):
    found = oracle(tmp_path, "ref.lgamma(x)", "f/x=[-Infinity,Infinity]/float64/inf", [2])
    assert found.targets["forward"]["y"].value.tolist() == [np.inf, np.inf]


def test_any_of_many_equal_maxima_may_take_the_gradient(tmp_path):
    reference = "np.take_along_axis(x, np.argmax(x, -1, keepdims=True), -1)"
    rows = [[5.0] * 59 + [1.0], list(range(60))]
    found = oracle(tmp_path, reference, f"f/x={json.dumps(rows)}/float32", [2, 60])
    judged = np.isfinite(found.targets["backward"]["x"].sharp_tolerance)
    assert judged.tolist() == [[False] * 59 + [True], [True] * 60]


def test_an_index_may_point_at_either_of_two_infinities(tmp_path):
    case = "f/x=[Infinity,1,Infinity,-Infinity,2]/float32/inf"
    target = oracle(tmp_path, "np.argsort(x)", case, [5]).targets["forward"]["y"]
    assert target.value[:3].tolist() == [3, 1, 4]
    assert np.isfinite(target.tolerance).tolist() == [True, True, True, False, False]


@pytest.mark.parametrize("seed", range(5))
def test_a_gradient_that_depends_on_the_basis_of_equal_eigenvalues_is_not_judged(tmp_path, seed):
    spec = load_spec(spec_file(tmp_path, "np.linalg.eigh((x + x.T) / 2)[0]", shape=(4, 4)))
    tied, apart = (expect(spec, resolve(spec, f"f/float64{end}"), seed) for end in ("/repeated", ""))
    assert not np.isfinite(tied.targets["backward"]["x"].tolerance).any()
    assert np.isfinite(apart.targets["backward"]["x"].tolerance).all()
