"""Specs whose reference is written in PyTorch or JAX."""

import importlib.metadata
import json
import runpy
import sys

import jsonschema
import numpy as np
import pytest
from harness import RIGHT, ROOT, arrays_backend, command, failures, rows_of, write, written
from typer.testing import CliRunner

from opconform.cases.naming import case_of
from opconform.cli import app
from opconform.errors import InputError
from opconform.lowering import tracer_module
from opconform.oracle.cache import Oracle
from opconform.oracle.expected import expect
from opconform.spec.backend import load_backend
from opconform.spec.load import load_spec
from opconform.spec.schema import FRAMEWORK_NAMES

WAVE = """
op: wave
params:
  rate: [1.5, 0.5]
fixed: [rate]
let: {angle: np.float64(rate).item()}
dtypes: [float32]
inputs:
  x: {shape: [3, 19], range: [-8, 8]}
reference:
"""
REFERENCES = {"torch": "torch.sin(angle * x.float()).to(x.dtype)", "jax": "jnp.sin(angle * x)"}


def wave_in(folder, reference, head=WAVE):
    """The reference starts on line 10."""
    return write(folder / "wave.yaml", f"{head}  {reference}\n")


def opconform(*args):
    """In this process, which has the frameworks loaded already."""
    return CliRunner().invoke(app, list(map(str, args)), catch_exceptions=False)


@pytest.mark.parametrize("framework", REFERENCES)
def test_a_right_kernel_passes_every_check_and_a_wrong_one_fails(framework, tmp_path):
    spec = wave_in(tmp_path, f"{framework}: {REFERENCES[framework]}")
    wrong = RIGHT | {"backward": "dict(x=gy * np.cos(rate * x))"}
    rows = rows_of(arrays_backend(tmp_path, {"wave": wrong}), spec, tier="smoke")
    assert {(row.check, row.status) for row in failures(rows)} == {("backward", "fail")}
    assert {row.check for row in rows if row.status == "pass"} == {"forward", "double_backward", "jvp"}


@pytest.mark.parametrize("framework", REFERENCES)
def test_it_sees_what_the_frameworks_bindings_see(framework):
    names = set(load_backend(framework).get("provides"))
    assert set(FRAMEWORK_NAMES[framework]) == set(tracer_module(framework).NAMES) == names


def test_it_takes_absent_integer_and_shared_inputs_and_gives_several_outputs(tmp_path):
    text = """
    op: pick
    params: {biased: [false, true]}
    inputs:
      a: {shape: [5]}
      b: {same_as: {input: a}}
      bias: {shape: [3], when: biased}
      index: {shape: [3], dtype: int64, range: [0, 4]}
    reference:
      torch: |
        y = (a * b)[index]
        return (y if bias is None else y.add_(bias)), index + 1
    """
    spec = load_spec(write(tmp_path / "pick.yaml", text))
    for biased in (False, True):
        found = expect(spec, case_of(spec, {"biased": biased}, "float32"), 0)
        arrays, (y, successor) = found.operands.arrays, found.targets["forward"].values()
        np.testing.assert_allclose(y.value, arrays["a"][arrays["index"]] ** 2 + arrays.get("bias", 0))
        assert np.array_equal(successor.value, arrays["index"] + 1)


def test_it_sees_the_cases_dtype_where_the_framework_can(tmp_path):
    def factor(reference):
        spec = load_spec(wave_in(tmp_path, reference, WAVE.replace("[float32]", "[float32, bfloat16]")))
        found = expect(spec, case_of(spec, {}, "bfloat16"), 0, 0)
        return np.median(found.targets["forward"]["y"].value / found.operands.arrays["x"])

    assert factor("jax: x * jnp.finfo(x.dtype).eps") == 2**-7
    assert factor("jax: jax.lax.complex(x, x).real * jnp.finfo(x.dtype).eps") == 2**-23


def test_the_commands_take_it(tmp_path):
    spec = wave_in(tmp_path, f"jax: {REFERENCES['jax']}")
    mine = arrays_backend(tmp_path, {"wave": {"forward": "np.sin(rate * x) + 1e-3"}})
    given, only = ("--spec", spec, "--backend", mine), ("--check", "forward")

    assert opconform("validate", spec).exit_code == 0
    assert "Reference, in jax\n  jnp.sin(angle * x)" in opconform("show", "wave", "--spec", spec).output
    assert opconform("run", *given, *only, "--tier", "smoke", "--out", tmp_path / "run").exit_code == 1
    results = written(tmp_path / "run")
    assert results["ops"]["wave"]["reference"].endswith("# jax\njnp.sin(angle * x)")

    script, case = tmp_path / "repro.py", case_of(load_spec(spec), {}, "float32").id
    assert opconform("repro", case, *given, "--out", script).exit_code == 0
    assert command(script, cwd=tmp_path, program=[sys.executable]).returncode == 1
    assert opconform("hunt", *given, *only, "--seconds", 5).exit_code == 1

    assert opconform("export", "--spec", spec, "--tier", "smoke", "--out", tmp_path / "out").exit_code == 0
    described = json.loads((tmp_path / "out" / "manifest.json").read_bytes())["ops"]["wave"]
    assert (described["framework"], described["reference"]) == ("jax", "jnp.sin(angle * x)")


def test_the_audit_plants_its_faults_in_it(tmp_path):
    done = opconform("audit", "--spec", wave_in(tmp_path, f"jax: {REFERENCES['jax']}"))
    assert done.exit_code == 0, done.output


def test_the_json_schema_knows_it():
    validator = jsonschema.Draft202012Validator(json.loads(opconform("schema").output))
    spec = {"op": "a", "inputs": {"x": {"shape": [1]}}}
    forms = "x", {"torch": "x"}, {"jax": "x"}, {"tf": "x"}
    assert [validator.is_valid(spec | {"reference": form}) for form in forms] == [True, True, True, False]


def test_another_version_of_the_framework_has_its_own_expected_values(tmp_path, monkeypatch):
    path = wave_in(tmp_path, f"jax: {REFERENCES['jax']}")

    def computes():
        oracle, spec = Oracle(tmp_path / "cache"), load_spec(path)
        oracle.expected(spec, case_of(spec, {}, "float32"), 0)
        return oracle.written > 0

    assert [computes(), computes()] == [True, False]
    real = importlib.metadata.version
    monkeypatch.setattr(importlib.metadata, "version", lambda name: "9" if name == "jax" else real(name))
    assert computes()


@pytest.mark.parametrize(
    ("reference", "problem"),
    [
        ("pytorch: x", "10: reference.pytorch: unknown key (did you mean 'torch'?)"),
        ("{torch: x, jax: x}", "reference: give the code under exactly one of 'torch' and 'jax'"),
        ("jax:", "reference: give the code under exactly one"),
        ("jax: [x]", "10: reference.jax: YAML read this as a list"),
        ("jax: F.relu(x)", "10: reference.jax: undefined name 'F'"),
        ("torch: ref.sigmoid(x)", "10: reference.torch: undefined name 'ref'"),
        ("jax: |\n    y = x\n    return y @ y", "12: reference.jax: the reference raised TypeError"),
        ("jax: |\n    y = x\n    return y[y > 0]", "12: reference.jax: a JAX reference must work under"),
        ("jax: jax.scipy.special.zeta(x, 2.0)", "10: reference.jax: the reference uses zeta"),
        ("jax: x, None", "10: reference.jax: the reference returned a NoneType"),
        ("torch: F.dropout(x)", "10: reference.torch: the reference draws random numbers"),
    ],
)
def test_a_bad_one_is_refused_with_its_line(reference, problem, tmp_path):
    with pytest.raises(InputError) as caught:
        opconform("validate", wave_in(tmp_path, reference))
    assert str(caught.value).startswith(str(tmp_path / "wave.yaml"))
    assert problem in str(caught.value)


def test_without_the_framework_it_can_be_read_but_not_run(tmp_path, monkeypatch):
    spec = wave_in(tmp_path, "torch: x")
    monkeypatch.setitem(sys.modules, "torch", None)
    assert opconform("show", "wave", "--spec", spec).exit_code == 0
    with pytest.raises(InputError, match=r"wave.yaml:10: .*pip install 'opconform\[torch\]'"):
        opconform("validate", spec)


def test_shipped_jax_bindings_lower_to_their_specs_references():
    ops = ["conv_transpose2d", "peephole_lstm", "resize_bilinear", "scaled_dot_product_attention"]
    outcomes = runpy.run_path(str(ROOT / "benchmarks" / "jax_lowering.py"))["outcomes"]
    assert outcomes(ops, 1) == dict.fromkeys(ops, "agrees")
