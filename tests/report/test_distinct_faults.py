"""Faults are planted in a kernel, which is run; one root fault is one paragraph, and two are two."""

import json

import pytest
from harness import arrays_backend, failures, rows_of, write

from opconform import results
from opconform.report.fault_text import headline, paragraph
from opconform.report.faults import find_faults
from opconform.report.traits import Aspect

SPEC = """
op: gate
params:
  shape: [[5, 37], [2, 3], [3, 64]]
inputs:
  x: {shape: shape}
  w: {shape: "shape[-1:]"}
reference: np.tanh(x) * w
dtypes: [float32, float16]
"""

REGIMES = "", "/small", "/large", "/huge", "/pm100", "/offset64", "/in:fortran", "/in:stepped"
CASES = tuple(
    f"gate/{size}{dtype}{regime}"
    for dtype in ("float32", "float16")
    for size, regime in [*(("", regime) for regime in REGIMES), ("shape=[2,3]/", ""), ("shape=[3,64]/", "")]
)

# Each fault is a word in a set, so that any two can be planted together.
KERNELS = """
def squash(x, faults):
    if "strides" in faults:
        x = np.ravel(x, "K").reshape(x.shape)
    if "raises" in faults and not x.flags.c_contiguous:
        raise ValueError(f"need contiguous rows, not strides {x.strides}")
    if "overflow" in faults:
        e = np.exp(2 * x)
        return np.where(abs(x) < 1, np.tanh(x), (e - 1) / (e + 1)).astype(float)
    t = np.tanh(x.astype(float) * (1.3 if "rate" in faults else 1))
    if "half" in faults and x.dtype == np.float16:
        t = t + 0.05
    if "tail" in faults and x.shape[-1] > 32:
        t[..., x.shape[-1] // 32 * 32 :] = 0
    return t

def forward(x, w, faults):
    y = (squash(x, faults) * w * (1.1 if "scale" in faults else 1)).astype(x.dtype)
    return y[None] if "shape" in faults else y

def backward(x, w, gy, faults):
    if "shape" in faults:
        raise ValueError("gy has too few axes")
    t, g = squash(x, faults), gy.astype(float) * (1.1 if "scale" in faults else 1)
    dx, dw = g * w * (1 - t * t), (g * t).sum(0)
    if "overwrites" in faults:
        gy[...] = 7
    dx = dx * 2 if "dx twice" in faults else g * w * (1 - t) if "dx formula" in faults else dx
    dw = dw * 3 if "dw thrice" in faults else dw * 0 if "dw missing" in faults else dw
    return {"x": dx.astype(x.dtype), "w": dw.astype(w.dtype)}

def jvp(x, w, v, faults):
    if "shape" in faults:
        return x[None]
    t = squash(x, faults)
    return ((v["x"] * (1 - t * t) * w + t * v["w"]) * (1.1 if "scale" in faults else 1)).astype(x.dtype)
"""


@pytest.fixture
def run(tmp_path):
    def with_faults(*faults, cases=CASES):
        binding = {
            "forward": f"k.forward(x, w, {faults})",
            "backward": f"k.backward(x, w, gy, {faults})",
            "jvp": f"k.jvp(x, w, tangents, {faults})",
        }
        backend = arrays_backend(tmp_path, {"gate": binding}, KERNELS, dtypes=["float32", "float16"])
        return rows_of(backend, write(tmp_path / "gate.yaml", SPEC), checks=tuple(binding), cases=cases)

    return with_faults


def test_a_right_kernel_has_no_fault(run):
    rows = run()
    assert any(row.status == "pass" for row in rows)
    assert find_faults(rows) == []


@pytest.mark.parametrize(
    ("planted", "cause", "common"),
    [
        ("scale", "a constant factor of 1.1", []),
        ("rate", None, []),
        ("strides", "only when strided", ["strided"]),
        ("raises", "only when strided", ["strided"]),
        ("half", None, ["float16"]),
        ("shape", None, []),
    ],
)
def test_one_fault_in_three_checks_is_one(run, planted, cause, common):
    rows = run(planted)
    [fault] = find_faults(rows)
    assert list(fault.checks) == ["forward", "backward", "jvp"]
    assert sorted(row.key for row in fault.rows) == sorted(row.key for row in failures(rows))
    traits = [str(trait).partition(" (")[0] for trait in fault.common]
    assert (fault.smallest.check, fault.cause, traits) == ("forward", cause, common)


def test_an_overflow_is_one_fault_in_all_its_regimes(run):
    [fault] = find_faults(run("overflow"))
    [regimes] = [trait.values for trait in fault.common if trait.aspect is Aspect.REGIME]
    assert fault.cause == "overflow"
    assert len(regimes) > 2


def test_the_smallest_case_is_the_smallest_that_fails(run):
    rows = run("tail")
    [fault] = find_faults(rows)
    assert any(
        row.status == "pass" and row.elements < fault.smallest.elements for row in rows if row.elements
    )
    assert fault.smallest.elements == min(row.elements for row in failures(rows) if row.check == "forward")
    assert fault.worst.index[-1] >= 32


@pytest.mark.parametrize(
    ("planted", "found"),
    [
        (("dx formula", "dw missing"), {("backward", "x"), ("backward", "w")}),
        (("strides", "dx twice"), {("forward", "y"), ("backward", "x")}),
        (("half", "dx formula"), {("forward", "y"), ("backward", "x")}),
        (("overflow", "dw thrice"), {("forward", "y"), ("backward", "w")}),
        (("scale", "dx twice"), {("forward", "y"), ("backward", "x")}),
        (("raises", "dx formula"), {("forward",), ("backward", "x")}),
        (("rate", "overwrites"), {("forward", "y"), ("backward", "gy[0]")}),
    ],
)
def test_two_faults_are_two(run, planted, found):
    faults = find_faults(run(*planted))
    assert len(faults) == 2
    assert {(fault.smallest.check, *fault.tensors) for fault in faults} == found


def test_two_factors_are_two_faults_where_each_is_somewhere_the_worst(run):
    faults = find_faults(run("dx twice", "dw thrice", cases=()))
    assert {fault.tensors: fault.cause[-1] for fault in faults} == {("x",): "2", ("w",): "3"}


def test_two_faults_in_one_tensor_are_told_apart_by_their_causes(run):
    faults = find_faults(run("overflow", "scale"))
    assert sorted(fault.cause for fault in faults) == ["a constant factor of 1.1", "overflow"]


def test_a_paragraph_is_the_whole_diagnosis(run):
    [fault] = find_faults(run("dx twice"))
    lines = paragraph(fault, "again: press\n  any key").splitlines()
    assert lines[:4] == [
        "gate backward on mine: the gradient of x is wrong",
        f"  fails in {len(fault.rows)} rows",
        "  likely cause: a constant factor of 2",
        f"  smallest case: {fault.smallest.case}",
    ]
    assert f"at index {fault.worst.index}: expected {fault.worst.expected}, actual" in lines[5]
    assert fault.worst.actual == pytest.approx(2 * fault.worst.expected, rel=1e-2)
    assert lines[-2:] == ["  again: press", "    any key"]


def test_a_tensor_that_is_never_the_worst_is_still_named(run):
    rows = [row for row in run("dx twice", "dw thrice") if row.case == "gate/float32" and not row.variant]
    [fault] = find_faults(rows)
    assert sorted(fault.tensors) == ["w", "x"]
    assert headline(fault) == "the gradients of {} and {} are wrong".format(*fault.tensors)


def test_a_paragraph_shows_where_the_kernel_raised(run):
    [fault] = find_faults(run("raises"))
    text = paragraph(fault, "")
    assert "  only when: strided (in:" in text
    assert "in squash" in text and 'raise ValueError(f"need contiguous rows' in text


def test_rows_with_only_the_required_fields_and_odd_text(tmp_path):
    row = {"op": "a\x1b[2J", "backend": "b", "check": "forward", "variant": "", "dtype": "", "status": "fail"}
    rows = [row | {"case": case} for case in ("", "not an id", "a/=/float32")]
    file = write(tmp_path / "results.json", json.dumps({"format": 1, "results": rows}))
    [fault] = find_faults(results.load(file).results)
    assert len(fault.rows) == 3
    assert paragraph(fault, "").startswith("a\\x1b[2J forward on b: the result is wrong")
