"""Faults that a tolerance for each element lets through in 16 bits, and right kernels beside them."""

import json

import numpy as np
import pytest
from harness import arrays_backend, failures, rows_of, write

from opconform.cases.naming import resolve
from opconform.dtypes import DTYPES
from opconform.errors import InputError
from opconform.oracle.expected import expect
from opconform.spec.load import load_spec, shipped_files

# Each computes in float32 and rounds once, unless an argument plants a fault.
KERNELS = """
def wide(*arrays):
    return [np.asarray(array, np.float32) for array in arrays]

def softmax(x):
    e = np.exp(x - x.max(-1, keepdims=True))
    return e / e.sum(-1, keepdims=True)

def softmax_backward(x, gy, gain=1):
    y, (g,) = softmax(*wide(x)), wide(gy)
    return dict(x=(gain * y * (g - (g * y).sum(-1, keepdims=True))).astype(x.dtype))

def cross_entropy(x, target, offset=0):
    return (offset - np.log(softmax(*wide(x))[np.arange(len(x)), target]).mean()).astype(x.dtype)

def cross_entropy_backward(x, target, gy, share=1):
    hot = np.arange(x.shape[1]) == target[:, None]
    return dict(x=((share * softmax(*wide(x)) - hot) * float(gy) / len(x)).astype(x.dtype))

def normalised(x, eps, dropped=0):
    (x,) = wide(x)
    kept = x[..., : x.shape[-1] - dropped * (x.shape[-1] > 4096)]
    scale = 1 / np.sqrt((kept * kept).mean(-1, keepdims=True) + np.float32(eps))
    return x * scale, scale

def rms_norm(x, w, eps, dropped=0):
    return (normalised(x, eps, dropped)[0] * wide(w)[0]).astype(x.dtype)

def rms_norm_backward(x, w, gy, eps, dx_gain=1, dw_gain=1, sums_in=np.float32):
    (unit, scale), (weight, g) = normalised(x, eps), wide(w, gy)
    dx = scale * (g * weight - unit * (g * weight * unit).mean(-1, keepdims=True))
    dw = np.add.accumulate((g * unit).reshape(-1, len(w)).astype(sums_in))[-1]
    return dict(x=(dx_gain * dx).astype(x.dtype), w=(dw_gain * wide(dw)[0]).astype(w.dtype))
"""
SOFTMAX, ENTROPY = "softmax/shape=[16,4096]/bfloat16", "cross_entropy/batch=8,classes=32000/bfloat16"


def rows_for(folder, op, check, code, *cases, spec=None, binding=(), **options):
    """Of one check in bfloat16: these cases, or tier quick's."""
    binding = {"forward": "x", check: code, "mixed": True, **dict(binding)}
    backend = arrays_backend(folder, {op: binding}, KERNELS, dtypes=["bfloat16", "float16", "float32"])
    options = {"dtypes": () if cases else ("bfloat16",)} | options
    rows = rows_of(backend, spec, ops=(op,), cases=cases, checks=(check,), **options)
    return [row for row in rows if row.status != "unsupported"]


@pytest.mark.parametrize(
    ("case", "check", "call", "fault"),
    [
        (SOFTMAX, "backward", "k.softmax_backward(x, gy%s)", "gain=0"),
        (ENTROPY, "backward", "k.cross_entropy_backward(x, target, gy%s)", "share=0.5"),
        (ENTROPY, "forward", "k.cross_entropy(x, target%s)", "offset=0.3"),
        ("rms_norm", "backward", "k.rms_norm_backward(x, w, gy, eps%s)", "dx_gain=1 + 2**-5"),
        ("rms_norm", "backward", "k.rms_norm_backward(x, w, gy, eps%s)", "sums_in=x.dtype"),
        ("rms_norm", "forward", "k.rms_norm(x, w, eps%s)", "dropped=3"),
        ("rms_norm/bfloat16/w:float32", "backward", "k.rms_norm_backward(x, w, gy, eps%s)", "dw_gain=1.05"),
    ],
)
def test_a_fault_fails_where_the_right_kernel_passes(tmp_path, case, check, call, fault):
    op, cases = case.partition("/")[0], [case] * ("/" in case)
    right = rows_for(tmp_path, op, check, call % "", *cases)
    assert not failures(right) and any(row.status == "pass" for row in right)
    assert {row.symptom for row in failures(rows_for(tmp_path, op, check, call % f", {fault}", *cases))} == {
        "value"
    }


@pytest.mark.parametrize("dtype", ["bfloat16", "float16"])
def test_quick_makes_a_small_eps_matter(tmp_path, dtype):
    rows = rows_for(tmp_path, "rms_norm", "forward", "k.rms_norm(x, w, 0)", dtypes=(dtype,))
    assert {row.case.rpartition("/")[2] for row in failures(rows)} & {"tiny", "slight"}


def test_a_failure_names_its_rule(tmp_path):
    def failure(error):
        code = f"y = k.rms_norm(x, w, eps).astype('f4')\nreturn (y * ({error})).astype(x.dtype)"
        [row] = rows_for(tmp_path, "rms_norm", "forward", code, "rms_norm/shape=[8,512]/bfloat16")
        assert row.status == "fail" and row.ratio > 1
        return row.rule, row.message

    rule, message = failure("1.031")
    assert rule == "gain" and message.startswith("y: all values are 3.1% too large")
    assert failure("0.969")[1].startswith("y: all values are 3.1% too small")
    assert failure("1 + 0.05 * (-1) ** np.arange(512)")[0] == "scatter"
    assert failure("1 + 9 * (np.arange(512) == 7)")[0] == "element"


@pytest.mark.parametrize(
    ("op", "dtype"), [("softmax", "bfloat16"), ("gelu", "float16"), ("prod", "bfloat16")]
)
def test_a_missing_gradient_passes_only_where_the_right_one_is_negligible(tmp_path, op, dtype):
    spec = load_spec(shipped_files()[op])
    names = ", ".join([*spec.defaults, *spec.model.inputs])
    rows = rows_for(tmp_path, op, "backward", f"{names}\nreturn dict()", dtypes=(dtype,))
    assert failures(rows)
    for row in (row for row in rows if row.status == "pass"):
        gradients = expect(spec, resolve(spec, row.case), 0, 1).targets["backward"].values()
        assert max(np.abs(target.value).max() for target in gradients) < DTYPES[dtype].u, row.case


@pytest.mark.parametrize("case", ["tanh/bfloat16", "tanh/shape=[1]/float16", "tanh/float32"])
def test_the_resolution_is_the_smallest_scale_error_that_fails(tmp_path, case):
    # The result is kept in float64 under the case's dtype, so that no rounding blurs the edge.
    adapter = """
        from opconform.worker.arrays import ArraysAdapter

        class Adapter(ArraysAdapter):
            def array(self, tensor):
                return tensor if isinstance(tensor, list) else super().array(tensor)
    """
    write(tmp_path / "exact.py", adapter)

    def row(error):
        code = f"[np.tanh(x.astype('f8')) * (1 + {error}), x.dtype.name],"
        backend = arrays_backend(tmp_path, {"tanh": code}, adapter="exact.py", dtypes=list(DTYPES))
        return rows_of(backend, cases=(case,), checks=("forward",))[0]

    resolution = row(0).resolution
    assert (row(0.99 * resolution).status, row(1.01 * resolution).status) == ("pass", "fail")


def test_a_row_that_zeros_would_pass_is_inconclusive_unless_zero_is_right(tmp_path):
    def row(reference):
        spec = write(
            tmp_path / "f.yaml",
            json.dumps({"op": "f", "inputs": {"x": {"shape": [9]}}, "reference": reference}),
        )
        return rows_for(tmp_path, "f", "forward", "0 * x", "f/bfloat16/small", spec=spec)[0]

    blind, zero = row("(1 + x) ** 8 - 1 - 7 * x"), row("x - x")
    assert (blind.status, blind.message) == ("inconclusive", "a result of all zeros would have passed too")
    assert (zero.status, zero.resolution) == ("pass", None)


@pytest.mark.parametrize("where", ["binding", "backend"])
def test_a_claim_of_float32_inside_is_held_to_one_rounding(tmp_path, where):
    def rows(code, claim):
        keys = {"computes_in": "float32"} if claim else {}
        binding = {"forward": code} | (keys if where == "binding" else {})
        keys = {"dtypes": list(DTYPES)} | (keys if where == "backend" else {})
        backend = arrays_backend(tmp_path, {"rms_norm": binding}, KERNELS, **keys)
        cases = "rms_norm/bfloat16", "rms_norm/float16/large"
        return rows_of(backend, cases=cases, checks=("forward",))

    twice = "k.normalised(x, eps)[0].astype(x.dtype) * w"
    assert {row.status for row in rows(twice, False)} == {"pass"}
    assert {row.status for row in rows(twice, True)} == {"fail"}
    assert all(
        r.status == "pass" and r.resolution < DTYPES[r.dtype].u for r in rows("k.rms_norm(x, w, eps)", True)
    )


def test_a_gradient_that_no_narrow_input_reaches_is_judged_in_its_own_dtype(tmp_path):
    inputs = "{x: {shape: [9]}, w: {shape: [9], mixed: true}, b: {shape: [9]}}"
    text = f"{{op: f, inputs: {inputs}, reference: x * w + b}}"
    spec = load_spec(write(tmp_path / "f.yaml", text))
    found = expect(spec, resolve(spec, "f/float32/w:float16"), 0).targets["backward"]
    assert found["b"].resolution < 1e-5 < 1e-4 < min(found["x"].resolution, found["w"].resolution)


@pytest.mark.parametrize(("offset", "status"), [(0, "pass"), (1, "fail")])
def test_integers_are_compared_exactly(tmp_path, offset, status):
    text = "{op: f, inputs: {x: {shape: [2], dtype: int64}}, reference: x + 1}"
    spec, case = write(tmp_path / "f.yaml", text), f"f/x=[{2**53},{2**53 + 2}]/float32"
    [row] = rows_for(tmp_path, "f", "forward", f"x + [{1 - offset}, 1]", case, spec=spec)
    assert row.status == status
    assert not offset or (row.detail.worst[0].expected, row.detail.worst[0].actual) == (str(2**53 + 1), 2**53)


@pytest.mark.parametrize("dtype", ["float32", "bfloat16"])
@pytest.mark.parametrize(
    ("slope", "rule"),
    [(0, None), (0.5, None), (1, None), (2, "kink"), (-1, "kink"), (1000, "kink"), ("np.nan", "kink")],
)
def test_a_slope_at_a_kink_stays_within_its_sides(tmp_path, dtype, slope, rule):
    code = f"dict(x=(gy * np.where(x == 0, {slope}, x > 0)).astype(x.dtype))"
    [row] = rows_for(tmp_path, "relu", "backward", code, f"relu/{dtype}/zeros")
    assert (row.status, row.rule) == ("fail" if rule else "pass", rule)
    assert row.judged < row.elements


@pytest.mark.parametrize(
    ("share", "status"), [("1 / tied.sum(-1, keepdims=True)", "pass"), (1, "pass"), (1000, "fail")]
)
def test_a_tie_of_many_bounds_the_gradient_too(tmp_path, share, status):
    code = (
        f"tied = x == x.max(-1, keepdims=True)\nreturn dict(x=(gy[:, None] * tied * {share}).astype(x.dtype))"
    )
    [row] = rows_for(tmp_path, "max", "backward", code, "max/shape=[2,3],x=[[1,1,1],[1,2,3]]/float32/ties")
    assert row.status == status


def test_outside_a_domain_a_number_is_no_answer(tmp_path):
    def failing(code):
        return {
            row.case.rpartition("/")[2]
            for row in failures(rows_for(tmp_path, "sqrt", "forward", code, dtypes=("float32",)))
        }

    assert failing("np.sqrt(x)") == set()
    assert failing("np.sqrt(abs(x))") == {"outside", "inf", "nan"}


def test_a_range_is_a_domain_only_where_the_spec_says_so(tmp_path):
    text = "{op: f, inputs: {x: {shape: [9], %s}}, reference: np.sqrt(x)}"
    spec = write(tmp_path / "f.yaml", text % "range: [0, .inf]")
    assert not failures(rows_for(tmp_path, "f", "forward", "np.sqrt(abs(x))", spec=spec, dtypes=("float32",)))
    with pytest.raises(InputError, match="'domain' needs a float input with a 'range'"):
        load_spec(write(spec, text % "domain: true"))


def test_a_negative_base_has_whole_powers_and_no_others(tmp_path):
    def wrong(code):
        rows = rows_for(tmp_path, "pow", "forward", code, dtypes=("float32",))
        return {row.case: row.detail.wrong for row in failures(rows)}

    assert not wrong("np.power(x, p if exponent is None else exponent)")
    found = wrong("np.power(x, exponent) if p is None else np.exp(p * np.log(x))")
    assert [count for case, count in found.items() if "p=[" in case] == [4]


@pytest.mark.parametrize(
    "case", ["softmax/float32", "softmax/bfloat16/large", "layer_norm/float16", "conv2d/float64"]
)
def test_a_limit_does_not_depend_on_the_checks_that_are_selected(case):
    spec = load_spec(shipped_files()[case.partition("/")[0]])
    *lower, whole = (expect(spec, resolve(spec, case), 0, order).targets for order in range(3))
    for quantity, name, target in (
        (q, *item) for targets in lower for q in targets for item in targets[q].items()
    ):
        np.testing.assert_allclose(target.tolerance, whole[quantity][name].tolerance, 1e-9)
        assert target.resolution == pytest.approx(whole[quantity][name].resolution)


def test_a_scalar_at_a_kink_is_judged_alike_from_the_cache(tmp_path):
    spec = write(tmp_path / "f.yaml", "{op: f, inputs: {x: {shape: []}}, reference: np.abs(x)}")
    first, cached = (
        rows_for(tmp_path, "f", "backward", "dict(x=9 * gy)", "f/x=0/float32", spec=spec) for _ in "12"
    )
    assert first == cached and first[0].rule == "kink"
