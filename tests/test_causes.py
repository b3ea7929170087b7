"""Each planted fault is given its own cause, and a fault that only looks like one is given none."""

import re

import pytest
from harness import RIGHT, WAVE, arrays_backend, failures, rows_of, write

STRIDED, EARLIER, BORDER = "only when strided", "only after an earlier call", "only at the border"
OVERFLOW, RANGE = "overflow", "overflow or underflow"
ZEROS, FACTOR, SINGLE = "all zeros", "a constant factor", "float32 accuracy in float64"
ACCUMULATOR, CLAIM = "low-precision accumulator", "less accurate than computes_in claims"

SPECS = {
    "wave": WAVE,
    "squash": "{op: squash, inputs: {x: {shape: [3, 19]}}, reference: np.tanh(x)}",
    "total": """
        op: total
        params: {n: [5], m: [2]}
        inputs: {x: {shape: [n, m]}}
        reference: x.sum(0)
    """,
    "eight": "{op: eight, inputs: {x: {shape: [8, 64]}}, reference: x.sum(0)}",
    "weigh": """
        op: weigh
        params: {n: [5], m: [2]}
        inputs: {x: {shape: [n, m]}, w: {shape: [m]}}
        reference: x * w
    """,
}

KERNELS = """
import itertools, random

def fused(function, *arrays):
    # Computes in float64 and rounds once.
    return function(*(a.astype('f8') for a in arrays)).astype(arrays[0].dtype)
def total(x, factor=1):
    return fused(lambda x: factor * x.sum(0), x)
def running(x):
    return np.add.accumulate(x)[-1]
def in_blocks(x):
    return running(np.array([total(x[i : i + 2]) for i in range(0, len(x), 2)]))
def is_half(x):
    return x.itemsize == 2

def dense(x):
    return np.lib.stride_tricks.as_strided(x, x.shape, np.empty(x.shape, x.dtype).strides)
def spill(x):
    if x.base.size > x.size:
        x.base[0] = 0
    return x
def only_dense(x):
    assert x.flags.c_contiguous
    return x

last = [None, None]
def stale(x):
    if last[0] is not x.base:
        last[:] = x.base, x.copy()
    return last[1]
def left_over(x):
    return (x + stale(x)) / 2

calls, chance = itertools.count(), random.Random(1)
def on_calls(is_wrong):
    return float(is_wrong(next(calls)))

def spoil(y, *places):
    for place in places:
        y[place] += 1
    return y
def largest_on_rim(x):
    rim = np.abs(x)
    rim[1:-1, 1:-1] = 0
    return rim == rim.max()
"""

SINE = "np.sin(rate * x)"
# The case, the forward pass, and the cause.
FORWARD = [
    ("wave/float32/in:fortran", "np.sin(rate * k.dense(x))", STRIDED),
    ("wave/float32/in:stepped", "np.sin(rate * k.spill(x))", STRIDED),
    ("wave/float32/in:reversed", "np.sin(rate * k.only_dense(x))", STRIDED),
    ("wave/float32/in:stepped", "np.cos(rate * x)", None),
    ("wave/float32/in:stepped", f"{SINE} + k.on_calls(lambda n: n == 0)", None),
    ("wave/float32/in:stepped", f"{SINE} + k.on_calls(lambda n: n % 2 == 0)", None),
    ("wave/float32/in:stepped", f"{SINE} + k.on_calls(lambda n: k.chance.random() < 0.5)", None),
    ("wave/float32", "np.sin(rate * k.stale(x))", EARLIER),
    ("wave/float64", "np.sin(rate * k.left_over(x))", EARLIER),
    ("wave/float32", f"{SINE} + k.on_calls(lambda n: n == 2)", None),
    ("squash/float32/pm100", "(np.exp(x) - np.exp(-x)) / (np.exp(x) + np.exp(-x))", OVERFLOW),
    ("squash/float64/pm1e3", "(np.exp(2 * x) - 1) / (np.exp(2 * x) + 1)", OVERFLOW),
    ("squash/bfloat16/pm100", "(np.exp(2 * x) - 1) / (np.exp(2 * x) + 1)", OVERFLOW),
    ("squash/float16/pm1e3", "np.tanh(x) + 0 * (x * x)", OVERFLOW),
    ("squash/float16/large", "np.tanh(x) + 0 * np.sum(x**4)", RANGE),
    ("squash/float16/tiny", "np.tanh(x) * (x**4 / x**4)", RANGE),
    # 0 / 0 at a zero, from underflow and from cancellation; then plain bugs on large values.
    ("squash/float32/spread", "np.tanh(x) * x / x", None),
    ("squash/float16/spread", "np.tanh(x) * x / x", None),
    ("squash/float32/pm1e3", "np.tanh(x) * np.exp(-abs(x)) / np.exp(-abs(x))", None),
    ("squash/float32/pm1e9", "np.tanh(x) / ((x + 1) - x)", None),
    ("squash/float16/offset1e4", "np.tanh(x) / ((x + 1) - x)", None),
    ("squash/float32/pm100", "np.where(x > 50, np.nan, np.tanh(x))", None),
    ("squash/float64/pm1e3", "np.where(x > 50, np.nan, np.tanh(x))", None),
    ("squash/float16/pm1e3", "np.where(x > 50, np.nan, np.tanh(x))", None),
    ("squash/float16/large", "np.tanh(x) * (np.nan if x.dtype == 'f2' else 1)", None),
    ("wave/float64", "np.sin(rate * x.astype('f4')).astype('f8')", SINGLE),
    ("wave/float64", f"{SINE}.astype('f4').astype('f8')", SINGLE),
    ("wave/float64", "np.sin(rate * x.astype('f4').astype('f8'))", SINGLE),
    ("wave/float64", "np.sin(1.50000001 * x)", None),
    ("wave/float64", f"{SINE} + 1e-9", None),
    ("wave/float64", f"{SINE}.astype('f2').astype('f8')", None),
    ("wave/float64", f"{SINE} * (1 + 1e-9)", f"{FACTOR} of 1.000000001"),
    ("wave/float32", f"-{SINE}", f"{FACTOR} of -1"),
    ("wave/float32", f"{SINE} / 3", f"{FACTOR} of 0.333"),
    ("wave/bfloat16", f"k.fused(lambda x: {SINE} / 2, x)", f"{FACTOR} of 0.5"),
    # So slight that no single element is wrong.
    ("total/m=512/bfloat16", "k.total(x, 1 + 2**-5)", FACTOR),
    ("total/m=64,n=4099/bfloat16/positive", "k.fused(lambda x: x.sum(0) + 400, x)", None),
    ("wave/float32/small", "x * 0", ZEROS),
    ("wave/float32/small", f"{SINE} * (x > 0)", None),
    ("total/m=64,n=4099/float16", "k.running(x)", ACCUMULATOR),
    ("total/m=64,n=1025/bfloat16", "k.running(x)", ACCUMULATOR),
    ("total/m=64,n=4099/float16", "k.in_blocks(x)", ACCUMULATOR),
    ("total/m=64,n=4099/float16/positive", "k.running(x)", ACCUMULATOR),
    # Every sum sticks at about one value, which is no factor, and beyond what any rounding model allows.
    ("total/m=64,n=4099/bfloat16/positive", "k.running(x)", None),
    ("total/m=64,n=4099/float16", "k.total(x[:-1])", None),
    ("total/m=64,n=1025/bfloat16", "k.total(x[:-1])", None),
    ("total/m=64,n=4099/float16", "k.total(x[:-1] if k.is_half(x) else x)", None),
    ("total/m=64,n=4099/float16", "k.total(x[:4096])", None),
    # A slight error in a short sum.
    ("eight/float16", "k.total(x) + k.is_half(x) * 0.009 * (-1) ** np.arange(64)", None),
    ("wave/float32", f"k.spoil({SINE}, np.s_[:, -1])", BORDER),
    ("wave/float16", f"k.spoil({SINE}, 0, -1)", BORDER),
    ("wave/shape=[2,3,6,6]/float64", f"k.spoil({SINE}, np.s_[..., 0, 0])", BORDER),
    ("wave/float32", f"k.spoil({SINE}, np.s_[:, 5])", None),
    ("wave/float32", f"k.spoil({SINE}, k.largest_on_rim(x))", None),
    ("wave/float32", f"k.spoil({SINE}, (0, k.chance.randrange(19)))", None),
]


def causes(tmp_path, case, check, binding):
    """Of the rows that fail."""
    op = case.partition("/")[0]
    spec = write(tmp_path / "spec.yaml", SPECS[op])
    dtypes = ["float64", "float32", "float16", "bfloat16"]
    backend = arrays_backend(tmp_path, {op: binding}, KERNELS, dtypes=dtypes)
    found = failures(rows_of(backend, spec, cases=(case,), checks=(check,)))
    assert {row.status for row in found} == {"fail"}
    assert "dtype" not in {row.symptom for row in found}
    return {row.cause for row in found}


def without_number(found):
    return {cause and re.sub(r" of \S+$", "", cause) for cause in found}


@pytest.mark.parametrize(("case", "code", "cause"), FORWARD)
def test_a_wrong_forward_pass(tmp_path, case, code, cause):
    found = causes(tmp_path, case, "forward", f"({code}).astype(x.dtype)")
    assert (without_number(found) if cause == FACTOR else found) == {cause}


def test_a_strided_upstream_gradient(tmp_path):
    binding = RIGHT | {"backward": "dict(x=k.dense(gy) * rate * np.cos(rate * x))"}
    assert causes(tmp_path, "wave/float64/gy:stepped", "backward", binding) == {STRIDED}


def test_a_missing_gradient(tmp_path):
    assert causes(tmp_path, "wave/float32", "backward", RIGHT | {"backward": "dict()"}) == {ZEROS}


@pytest.mark.parametrize("dtype", ["bfloat16", "float16"])
@pytest.mark.parametrize(
    ("width", "dw", "cause"),
    [
        (2, "0 * w", ZEROS),
        (64, "0 * w", ZEROS),
        # Two values do not show that a factor is constant.
        (2, "k.total(gy * x, 1.125)", None),
        (64, "k.total(gy * x, 1.125)", FACTOR),
        (2, "k.total(gy * x, 1.125 if k.is_half(x) else 1)", None),
        (64, "k.total(gy * x, 1.125 if k.is_half(x) else 1)", FACTOR),
        (64, "k.running(gy * x)", ACCUMULATOR),
        (64, "k.total((gy * x)[:-3])", None),
    ],
)
def test_a_weight_gradient_that_is_a_long_sum(tmp_path, dtype, width, dw, cause):
    binding = {"forward": "x * w", "backward": f"dict(x=gy * w, w=({dw}).astype(w.dtype))"}
    case = "weigh/" + f"m={width}," * (width != 2) + f"n=1025/{dtype}"
    assert without_number(causes(tmp_path, case, "backward", binding)) == {cause}


@pytest.mark.parametrize(
    ("case", "code", "cause"),
    [
        ("wave/float16", SINE, CLAIM),
        ("wave/bfloat16", "np.sin((rate * x).astype(x.dtype))", CLAIM),
        ("wave/bfloat16", f"k.fused(lambda x: 1.125 * {SINE}, x)", FACTOR),
        ("wave/bfloat16", "k.fused(lambda x: np.cos(rate * x), x)", None),
        ("total/m=64,n=4099/float16", "k.total(x[:-1])", None),
    ],
)
def test_a_kernel_that_claims_float32_inside(tmp_path, case, code, cause):
    binding = {"forward": code, "computes_in": "float32"}
    assert without_number(causes(tmp_path, case, "forward", binding)) == {cause}
