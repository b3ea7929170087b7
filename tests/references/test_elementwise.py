"""Activations and elementwise functions against mpmath: values, and first and second derivatives."""

import json

import numpy as np
import pytest
from mpmath import mp

REAL = [-4.5, -0.8, 0.1, 1.7, 6.25]
POSITIVE = [1e-3, 0.4, 1.0, 37.5]
UNIT = [-0.95, -0.3, 0.0, 0.6]
PAIRS = {"a": [-2.5, -0.3, 0.7, 4.0], "b": [1.5, -1.1, -0.2, 9.0]}
SIZES = "shape_a=[4],shape_b=[4]"


def sigmoid(x):
    return 1 / (1 + mp.exp(-x))


def tanh_gelu(x):
    return x * sigmoid(mp.sqrt(8 / mp.pi) * (x + mp.mpf("0.044715") * x**3))


def selu(x):
    """With its constants from their closed forms."""
    tail, far = mp.erfc(mp.sqrt(0.5)) * mp.exp(0.5), mp.erfc(mp.sqrt(2)) * mp.exp(2)
    alpha = mp.sqrt(2 / mp.pi) / (1 - tail)
    scale = mp.sqrt(2 / (1 + alpha**2 * (far - 2 * tail + 1)))
    return scale * (x if x > 0 else alpha * mp.expm1(x))


# The op with its params, the function, and the points.
UNARY = [
    ("relu/", lambda x: max(x, 0), REAL),
    ("gelu/", lambda x: x * mp.ncdf(x), REAL),
    ("gelu/approximate=true,", tanh_gelu, REAL),
    ("silu/", lambda x: x * sigmoid(x), REAL),
    ("softplus/", lambda x: mp.log(1 + mp.exp(x)), REAL),
    ("softplus/beta=2.5,", lambda x: mp.log(1 + mp.exp(2.5 * x)) / 2.5, REAL),
    ("selu/", selu, REAL),
    ("celu/alpha=0.3,", lambda x: max(x, 0) + min(0, 0.3 * mp.expm1(x / 0.3)), REAL),
    ("hardswish/", lambda x: 0 if x < -3 else x if x > 3 else x * (x + 3) / 6, REAL),
    ("log_sigmoid/", lambda x: mp.log(sigmoid(x)), REAL),
    ("clip/", lambda x: sorted([-0.7, x, 1.3])[1], REAL),
    ("expm1/", mp.expm1, [-1e-9, *REAL]),
    ("log1p/", mp.log1p, [-0.9, 1e-9, *POSITIVE]),
    ("rsqrt/", lambda x: x**-0.5, POSITIVE),
    ("pow/exponent=3.0,", lambda x: x**3, REAL),
    ("pow/exponent=-1.5,", lambda x: x**-1.5, POSITIVE),
    ("acosh/", mp.acosh, [1.01, 2.0, 300.0]),
    ("lgamma/", lambda x: mp.log(abs(mp.gamma(x))), REAL),
    *((f"{op}/", getattr(mp, op), REAL) for op in ("sin", "cos", "tan", "atan")),
    *((f"{op}/", getattr(mp, op), REAL) for op in ("exp", "sinh", "asinh", "erf")),
    *((f"{op}/", getattr(mp, op), POSITIVE) for op in ("log", "sqrt")),
    *((f"{op}/", getattr(mp, op), UNIT) for op in ("asin", "acos", "atanh")),
]
TABLE = [
    *((f"{start}shape=[{len(points)}]", function, {"x": points}) for start, function, points in UNARY),
    ("pow/shape=[4]", mp.power, {"x": POSITIVE, "p": [2.0, -1.3, 0.5, 0.0]}),
    ("swiglu/shape=[4]", lambda x, gate: x * gate * sigmoid(gate), {"x": PAIRS["a"], "gate": PAIRS["b"]}),
    ("prelu/shape=[1,4]", lambda x, w: max(x, 0) + w * min(x, 0), {"x": PAIRS["a"], "w": PAIRS["b"]}),
    (f"atan2/{SIZES}", mp.atan2, PAIRS),
    (f"hypot/{SIZES}", mp.hypot, PAIRS),
    (f"minimum/{SIZES}", min, PAIRS),
    (f"maximum/{SIZES}", max, PAIRS),
    (f"logaddexp/{SIZES}", lambda a, b: mp.log(mp.exp(a) + mp.exp(b)), PAIRS),
]


def exact(function, inputs, wrt=()):
    """The function's partial derivative in the inputs named by `wrt`, at each point."""
    orders = [wrt.count(name) for name in inputs]
    with mp.workdps(40):
        points = zip(*(map(mp.mpf, values) for values in inputs.values()))
        return np.array([float(mp.diff(function, point, orders)) for point in points])


def assert_right(target, right):
    np.testing.assert_allclose(target.value.ravel(), right, rtol=1e-12, atol=1e-14)


@pytest.mark.parametrize(("start", "function", "inputs"), TABLE, ids=[row[0] for row in TABLE])
def test_agrees_with_mpmath(derivatives, start, function, inputs):
    literals = ",".join(f"{name}={json.dumps(x, separators=',:')}" for name, x in inputs.items())
    found = derivatives(f"{start},{literals}/float64")
    gy = found.gy[0].ravel()
    np.testing.assert_allclose(
        found.targets["forward"]["y"].value.ravel(), exact(function, inputs), rtol=1e-13, atol=1e-15
    )
    for name in inputs:
        assert_right(found.targets["backward"][name], gy * exact(function, inputs, [name]))
        bend = sum(exact(function, inputs, [name, other]) * v.ravel() for other, v in found.tangents.items())
        assert_right(found.targets["double_backward"][name], gy * bend)


@pytest.mark.parametrize(("op", "right"), [("expm1", 1.0000000005e-9), ("log1p", 0.9999999995e-9)])
def test_is_held_to_relative_accuracy_near_zero(derivatives, op, right):
    y = derivatives(f"{op}/shape=[1],x=1e-9/float64").targets["forward"]["y"]
    assert abs(y.value[0] - right) <= y.tolerance[0] < 1e-22


def test_glu_gates_the_first_half_by_the_second(reference):
    x = np.array([[2.0, 0.0], [np.log(3), -np.log(3)]])
    np.testing.assert_allclose(reference("glu", x=x)[0], [[1.0], [np.log(3) / 4]])
    np.testing.assert_allclose(reference("glu", {"axis": 0}, x=x)[0], [[1.5, 0.0]])


@pytest.mark.parametrize(
    ("case", "check", "right"),
    [
        ("softplus/shape=[1],x=100/float32", "double_backward", 0),
        ("gelu/approximate=true,shape=[1],x=300/float16", "backward", 1),
        ("pow/exponent=1.0,shape=[1],x=0/float32", "double_backward", 0),
    ],
)
def test_derivatives_that_frameworks_give_as_nan(derivatives, case, check, right):
    found = derivatives(case)
    target = found.targets[check]["x"]
    assert_right(target, right * found.gy[0].astype(float))
    assert not np.isnan(target.tolerance).any()


def test_mixed_derivative_of_pow_at_exponent_zero(derivatives):
    found = derivatives("pow/shape=[1],x=2,p=0/float64")
    target = found.targets["double_backward"]["x"]
    assert_right(target, 0.5 * found.gy[0] * found.tangents["p"])
    assert target.tolerance[0] < 1e-12


def test_gelu_of_infinity_is_infinity_and_is_judged(derivatives):
    found = derivatives("gelu/float32/inf")
    y, infinite = found.targets["forward"]["y"], found.operands.arrays["x"] == np.inf
    assert infinite.any()
    assert np.all(y.value[infinite] == np.inf) and np.all(y.tolerance[infinite] == 0)
