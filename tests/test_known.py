import json

import pytest
from harness import arrays_backend, command, rows_of, write, written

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
        {"match": {"dtype": "float32"}},
        {"versions": "new"},
        {"match": {"op": "wave", "regime": "larg"}},
    ],
)
def test_a_vague_or_misspelt_entry_is_refused(tmp_path, wave, change):
    with pytest.raises(InputError, match=r"known\.yaml:1: gain\."):
        rows_of(backend_with(tmp_path, ENTRY | change), wave)


def test_a_stale_entry_is_reported_and_fails_only_on_request(tmp_path, wave):
    backend = backend_with(tmp_path, ENTRY, {"wave": "np.sin(rate * x)"})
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
