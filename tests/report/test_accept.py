"""From a red run to a green one, through the real commands."""

import subprocess
import sys
from pathlib import Path

from opconform.cli import gating
from opconform.results import load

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
