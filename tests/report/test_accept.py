"""From a red run to a green one, through the real commands."""

import subprocess
import sys
from pathlib import Path

from harness import WAVE, arrays_backend, failures, rows_of, write

from opconform.cli import gating
from opconform.results import FORMAT, BackendInfo, Results, dumps, load

SPEC = """\
op: scale
params: {k: [2.0, 3.0, 5.0], shape: [[7], [2, 3]]}
inputs:
  x: {shape: shape, range: [1, 2]}
reference: k * x
"""
BACKEND = """\
# My kernels.
name: mine
extends: arrays
bindings:
  scale:
    forward: 'x * {2.0: 2.0, 3.0: 3.001}[k]'
"""


def test_run_accept_refuse_explain_pass(tmp_path, monkeypatch):
    def opconform(*arguments):
        command = [Path(sys.executable).with_name("opconform"), *arguments]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
        return done.returncode, done.stdout + done.stderr

    (tmp_path / "scale.yaml").write_text(SPEC)
    (tmp_path / "mine.yaml").write_text(BACKEND)
    run = "run", "--backend", "mine.yaml", "--spec", "scale.yaml", "--dtype", "float32", "--check", "forward"
    assert opconform(*run)[0] == 1
    monkeypatch.chdir(tmp_path)
    gating.accept()
    assert (tmp_path / "mine.yaml").read_text().startswith("# My kernels.\n")

    code, text = opconform(*run)
    assert code == 2
    assert "scale-forward-value.cause" in text

    known = tmp_path / "mine.known.yaml"
    known.write_text(known.read_text().replace("cause:  #", "cause: The table of factors is wrong. #"))
    assert opconform(*run)[0] == 0
    deviations = load(tmp_path / "reports/results.json").deviations
    assert [d.id for d in deviations] == ["scale-forward-exception", "scale-forward-value"]
    assert all(d.explained == d.matched > 0 for d in deviations)

    # A larger fault in the same place is not absorbed.
    backend = tmp_path / "mine.yaml"
    backend.write_text(backend.read_text().replace("3.001", "3.1"))
    assert opconform(*run)[0] == 1


CASES = "wave/float64", "wave/float16"


def accepted(folder, spec, binding):
    """The entries that are drafted for a binding's forward rows, with a cause filled in."""
    write(folder / "known.yaml", "")
    rows = rows_of(backend := backend_of(folder, binding), spec, checks=("forward",), cases=CASES)
    assert failures(rows)
    (folder / "results.json").write_bytes(
        dumps(Results(FORMAT, rows, backends={"mine": BackendInfo(str(backend))}))
    )
    gating.accept(folder / "results.json")
    known = folder / "known.yaml"
    return write(known, known.read_text().replace("cause:  #", "cause: Found. #")).read_text()


def backend_of(folder, binding):
    return arrays_backend(folder, {"wave": binding}, known="known.yaml", dtypes=["float64", "float16"])


def test_a_draft_for_several_dtypes_absorbs_no_gross_fault_in_any(tmp_path):
    spec = write(tmp_path / "wave.yaml", WAVE)
    slight = "(np.sin(rate * x.astype(float)) * (1.05 if x.itemsize == 2 else 1.00001)).astype(x.dtype)"
    accepted(tmp_path, spec, slight)
    for factor, status in (1, "known"), (-1000, "fail"), (1.2, "fail"):
        backend = backend_of(tmp_path, f"{slight} * {factor}")
        rows = rows_of(backend, spec, checks=("forward",), cases=CASES)
        assert {row.status for row in rows} == {status}


def test_what_is_not_implemented_becomes_unsupported_and_hides_no_other_exception(tmp_path):
    spec = write(tmp_path / "wave.yaml", WAVE)
    lacking = "if x.itemsize == 2:\n    raise NotImplementedError('no half')\nreturn np.sin(rate * x)"
    text = accepted(tmp_path, spec, lacking)
    assert "kind: unsupported" in text and "bug" not in text
    for binding, status in (lacking, "unsupported"), (lacking.replace("NotImplemented", "Index"), "fail"):
        [row] = rows_of(
            backend_of(tmp_path, binding), spec, checks=("forward",), cases=("wave/float16/large",)
        )
        assert (row.status, row.known) == (status, None)
