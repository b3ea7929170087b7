import json

import pytest
from harness import arrays_backend, command, need, rows_of, write, written

from opconform.errors import InputError

# Wrong by 1% at the slow rate only.
FAULTY = {"wave": "np.sin(rate * x) * (1.01 if rate < 1 else 1)"}
ENTRY = {
    "kind": "bug",
    "cause": "A wrong gain at slow rates.",
    "match": {"op": "wave", "when": "rate < 1"},
    "symptom": {"max_ratio": 1e5},
}


def backend_with(folder, entry, bindings=FAULTY):
    write(folder / "known.yaml", json.dumps({"gain": entry}))
    return arrays_backend(folder, bindings, known="known.yaml")


@pytest.mark.parametrize(
    ("change", "status"),
    [
        ({}, "known"),
        ({"versions": ">=1"}, "known"),
        ({"versions": "<1"}, "fail"),
        ({"symptom": {"max_ratio": 10}}, "fail"),
        ({"symptom": {"non_finite": True, "crash": True, "exception": "."}}, "fail"),
        ({"match": {"op": "wave", "when": "rate > 1"}}, "fail"),
        ({"match": [{"op": "wave", "max_ratio": 10}, {"op": "wave"}]}, "fail"),
        ({"match": [{"op": "wave", "regime": "large", "max_ratio": 10}, {"op": "wave"}]}, "known"),
        ({"match": {"op": "wave", "dtype": "float64"}}, "fail"),
        ({"match": {"op": "wave", "variant": "other"}}, "fail"),
        ({"match": {"op": "w*"}}, "known"),
        ({"symptom": {"max_ratio": {"float64": 10, "float32": 1e5}}}, "known"),
        ({"symptom": {"max_ratio": {"float64": 1e15, "float32": 10}}}, "fail"),
        ({"symptom": {"max_error": {"float64": 0.02}}}, "fail"),
        ({"symptom": {"max_error": "1.1%"}}, "known"),
        ({"symptom": {"max_error": "0.9%", "max_ratio": 1e5}}, "fail"),
        ({"symptom": {"max_error": 0.02, "max_share": "50%"}}, "fail"),
        ({"match": [{"op": "other"}, {"op": "wave", "regime": ["normal"], "check": "forward"}]}, "known"),
    ],
)
def test_an_entry_explains_only_what_it_describes(tmp_path, wave, change, status):
    backend = backend_with(tmp_path, ENTRY | change)
    [row] = rows_of(backend, wave, cases=("wave/rate=0.5/float32",), checks=("forward",))
    assert (row.status, row.known) == (status, "gain" if status == "known" else None)


@pytest.mark.parametrize(
    "change",
    [
        {"cause": " "},
        {"symptom": {}},
        {"symptom": {"max_share": 0.5}},
        {"symptom": {"max_error": "much"}},
        {"symptom": {"max_error": {"half": 0.1}}},
        {"symptom": {"max_error": 0.1, "max_share": 50}},
        {"symptom": {"max_error": 0.1, "tensor": "z"}},
        {"symptom": {"max_error": 0.1, "where": "z > 1"}},
        {"match": {"dtype": "float32"}},
        {"versions": "new"},
        {"match": {"op": "wave", "regime": "larg"}},
    ],
)
def test_a_vague_or_misspelt_entry_is_refused(tmp_path, wave, change):
    with pytest.raises(InputError, match=r"known\.yaml:1: gain\."):
        rows_of(backend_with(tmp_path, ENTRY | change), wave)


def test_a_stale_entry_is_reported_and_fails_only_on_request(tmp_path, wave):
    entry = ENTRY | {"match": ENTRY["match"] | {"check": "forward"}}
    backend = backend_with(tmp_path, entry, {"wave": "np.sin(rate * x)"})
    args = "run", "--backend", backend, "--spec", wave, "--check", "forward"
    done = command(*args, cwd=tmp_path)
    assert done.returncode == 0 and "gain" in done.stdout
    [tally] = written(tmp_path / "reports")["deviations"]
    assert tally["matched"] == tally["passing"] > 0 == tally["explained"]
    assert command(*args, "--strict-known", cwd=tmp_path).returncode == 1


@pytest.mark.parametrize(
    ("binding", "status", "message"),
    [
        ("import time\ntime.sleep(600)\nreturn x * rate", "known", "timed out after 0.5 s"),
        ("import os\nos.abort()\nreturn x * rate", "crash", "SIGABRT"),
    ],
)
def test_a_known_hang_is_not_waited_for_and_explains_no_other_crash(tmp_path, wave, binding, status, message):
    backend = backend_with(
        tmp_path, ENTRY | {"symptom": {"hang": 0.5 if status == "known" else 60}}, {"wave": binding}
    )
    [row] = rows_of(backend, wave, cases=("wave/rate=0.5/float32",), checks=("forward",))
    assert row.status == status and message in row.message


@pytest.mark.parametrize(
    ("regime", "x", "status"),
    [
        ("huge", 40, "known"),
        ("huge", 2, "fail"),
        ("normal", 2, "known"),
        ("small", 2, "fail"),
        ("nan", 2, "fail"),
    ],
)
def test_literal_values_are_in_the_regimes_that_have_their_like(tmp_path, wave, regime, x, status):
    backend = backend_with(tmp_path, ENTRY | {"match": {"op": "wave", "regime": regime}})
    [row] = rows_of(backend, wave, cases=(f"wave/rate=0.5,x={x}/float32",), checks=("forward",))
    assert row.status == status


AFFINE = """
op: affine
inputs:
  x: {shape: "[40]", range: [1, 2]}
  w: {shape: "[40]", range: [1, 2]}
reference: x * w
"""
FLIPPED = """
import parent_adapter

class Adapter(parent_adapter.Adapter):
    def backward(self, call):
        return [-g if call.dtype == "float16" else g for g in super().backward(call)]
"""
FIRST = "np.arange(40) < 4"
LOST = f"np.where({FIRST}, np.float32('nan'), gy * w)"


def gradient_row(folder, symptoms, x, w="gy * x", before=""):
    """A backward row under an entry for each symptom, where the kernel's gradients are `x` and `w`."""
    entries = {f"e{i}": ENTRY | {"match": {"op": "affine"}, "symptom": s} for i, s in enumerate(symptoms)}
    write(folder / "known.yaml", json.dumps(entries))
    binding = {"forward": "x * w", "backward": f"found = dict(x={x}, w={w})\n{before}\nreturn found"}
    backend = arrays_backend(folder, {"affine": binding}, known="known.yaml")
    spec = write(folder / "affine.yaml", AFFINE)
    return rows_of(backend, spec, cases=("affine/float32",), checks=("backward",))[0]


@pytest.mark.parametrize(
    ("symptom", "fault", "second", "why"),
    [
        ({"max_error": "2%"}, {"x": "1.01 * gy * w"}, {"x": "-gy * w"}, "x has an error of 2, and max_error"),
        ({"max_error": "2%", "tensor": "x"}, {"x": "1.01 * gy * w"}, {"w": "1.01 * gy * x"}, "w is wrong"),
        ({"non_finite": True, "max_share": "10%"}, {"x": LOST}, {"x": "np.nan * w"}, "40 of 40 in x"),
        ({"non_finite": True}, {"x": LOST}, {"x": f"-{LOST}"}, "value in x"),
        ({"non_finite": True, "where": "position[0] < 4"}, {"x": LOST}, {"x": f"{LOST}[::-1]"}, "outside"),
        (
            {"max_error": 1, "where": "(x > 1.5) & (actual == 0)"},
            {"x": "gy * w * (x <= 1.5)"},
            {"x": "gy * w * (x <= 1.2)"},
            "x is wrong outside `where`",
        ),
        ({"changed": True}, {"x": "gy * w", "before": "x[...] = 0"}, {"x": "-gy * w"}, "value in x"),
        (
            {"changed": True, "tensor": "x"},
            {"x": "gy * w", "before": "x[...] = 0"},
            {"before": "w[...] = 0"},
            "w is",
        ),
        ({"dtype": True}, {"x": "(gy * w).astype('f8')"}, {"x": "-(gy * w).astype('f8')"}, "value in x"),
        ({"dtype": True}, {"x": "(gy * w).astype('f2')"}, {"x": "-(gy * w).astype('f2')"}, "value in x"),
        ({"shape": True}, {"x": "(gy * w)[None]"}, {"x": "-(gy * w)[None]"}, "value in x"),
        ({"shape": True}, {"x": "gy[:3]"}, {"w": "-gy * x"}, "value in w"),
    ],
)
def test_an_entry_explains_its_fault_and_no_second_one(tmp_path, symptom, fault, second, why):
    assert gradient_row(tmp_path, [symptom], **fault).status == "known"
    row = gradient_row(tmp_path, [symptom], **fault | second)
    assert row.status == "fail" and why in row.message.partition("beyond known deviation e0: ")[2]


def test_two_entries_explain_a_tensor_each(tmp_path):
    symptoms = [{"non_finite": True, "tensor": "x"}, {"max_error": "2%", "tensor": "w"}]
    assert gradient_row(tmp_path, symptoms, LOST, "1.01 * gy * x").status == "known"
    assert gradient_row(tmp_path, symptoms, "1.01 * gy * w", LOST).status == "fail"


def test_two_entries_explain_a_part_of_a_tensor_each(tmp_path):
    symptoms = [{"non_finite": True, "where": f"position[0] {part}"} for part in ("< 2", "// 2 == 1")]
    assert gradient_row(tmp_path, symptoms, LOST).status == "known"
    assert gradient_row(tmp_path, symptoms[:1], LOST).status == "fail"


def test_a_shipped_entry_does_not_absorb_negated_derivatives(tmp_path):
    need("tensorflow")
    write(tmp_path / "flipped.py", FLIPPED)
    backend = write(tmp_path / "flipped.yaml", "{name: flipped, extends: tensorflow, adapter: flipped.py}")
    cases = "logaddexp/float16", "logaddexp/float16/ties", "logaddexp/float32/ties"
    rows = rows_of(backend, cases=cases, checks=("backward",))
    assert [row.status for row in rows] == ["fail", "fail", "known"]
    assert "beyond known deviation logaddexp-gradient-at-a-tie" in rows[0].message


def test_a_region_must_be_true_or_false(tmp_path):
    row = gradient_row(tmp_path, [{"non_finite": True, "where": "x"}], LOST)
    assert row.status == "spec_error" and "known.yaml:1: e0.symptom.where: gives float" in row.message


@pytest.mark.parametrize(("symptom", "is_wide"), [({"max_ratio": 3e15}, True), ({"max_error": "2%"}, False)])
def test_an_entry_that_is_too_wide_loads_with_a_notice_and_fails_the_audit(tmp_path, wave, symptom, is_wide):
    backend = backend_with(tmp_path, ENTRY | {"match": {"op": "wave"}, "symptom": symptom})
    args = "--backend", backend, "--spec", wave, "--tier", "smoke"
    done = command("run", *args, "--check", "forward", cwd=tmp_path)
    assert done.returncode == 0 and ("gain of mine is too wide" in done.stdout) == is_wide
    done = command("audit", "--known", *args, cwd=tmp_path)
    assert done.returncode == is_wide and ("wave stays green under 'negated'" in done.stdout) == is_wide
    assert ("gain absorbs 'NaN'" in done.stdout, "gain absorbs 'zeros'" in done.stdout) == (False, is_wide)


def test_an_audit_of_no_entry_is_no_pass(tmp_path, wave):
    done = command(
        "audit", "--known", "--backend", arrays_backend(tmp_path, FAULTY), "--spec", wave, cwd=tmp_path
    )
    assert done.returncode == 2 and "nothing was audited" in done.stderr
