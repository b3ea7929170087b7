"""`opconform show`."""

import re
from pathlib import Path

from harness import WAVE, command, write

from opconform.spec.backend import default_backends, load_backend
from opconform.spec.load import load_specs
from opconform.tools.show import describe

GATE = """
op: gate
summary: x, scaled.
family: mine
params:
  scale: [2, 0.5, none]
blocks:
  sizes: [{rows: 2, columns: 3}, {rows: 1}]
let:
  shape: [rows, columns]
where: scale != "none"
inputs:
  x: {shape: shape, range: [-1, 1], domain: true}
  b: {shape: shape, when: rows > 1, same_as: {input: x, when: scale == 2}}
reference: |
  y = scale * x
  return y if b is None else y + b
bindings:
  torch:
    forward: scale * x
    unsupported: [{reason: it has no bias, when: rows > 1, dtypes: float16}]
    variants:
      halves: {forward: x + x, when: scale == 2, composed: true, computes_in: float32}
"""

SHOWN = """\
gate: x, scaled.
Family: mine
Dtypes: float64, float32, float16, bfloat16
File: gate.yaml

Inputs
  x
    shape: shape
    range: -1 to 1
    domain: the range; values beyond it, inf and NaN are drawn too
  b
    shape: shape
    present where: rows > 1
    same tensor as: x where scale == 2

Params
  scale = 2  (also 0.5, "none")
  sizes, which vary together:
    rows = 2, columns = 3
    also rows = 1

Let
  shape = [rows, columns]

Where
  scale != "none"

Reference
  y = scale * x
  return y if b is None else y + b

Bindings
  torch, torch-compile  (gate.yaml:18)
    forward: scale * x
    unsupported: it has no bias
      where: rows > 1
      dtypes: float16
    variant halves:
      forward: x + x
      runs where: scale == 2
      composed of other ops
      computes in: float32
  mine  (mine.yaml:5)
    forward: scale * x
    backward: dict(x=scale * gy)
    computes in: float64
  No binding: jax
"""


def test_a_users_op_is_printed_whole(tmp_path):
    write(tmp_path / "gate.yaml", GATE)
    binding = "  gate: {forward: scale * x, backward: dict(x=scale * gy)}"
    write(tmp_path / "mine.yaml", f"name: mine\nextends: arrays\ncomputes_in: float64\nbindings:\n{binding}")
    backends = [f"--backend={name}" for name in ("torch", "jax", "mine.yaml", "torch-compile")]
    done = command("show", "gate", "--spec", "gate.yaml", *backends, cwd=tmp_path)
    assert (done.returncode, done.stdout) == (0, SHOWN)


def test_a_shipped_op_points_to_the_line_of_each_binding(tmp_path):
    shown = command("show", "tanh", cwd=tmp_path).stdout
    places = re.findall(r"^  ([\w, ]+)  \((.*):(\d+)\)$", shown, re.M)
    assert sorted(name for names, _, _ in places for name in names.split(", ")) == default_backends()
    for _, file, line in places:
        assert Path(file).read_text().splitlines()[int(line) - 1].startswith("tanh:")


def test_every_shipped_binding_is_shown():
    backends = [load_backend(name) for name in default_backends()]
    for spec in load_specs([])[0].values():
        shown = describe(spec, backends)
        for binding in (binding for backend in backends for binding in backend.bindings(spec)):
            assert all(line.strip() in shown for line in binding.model.forward.splitlines()), spec.op


def test_an_unknown_op_gets_a_suggestion(tmp_path, wave):
    for args, meant in [(["conv2"], "conv2d"), (["wav", "--spec", wave], "wave")]:
        done = command("show", *args, cwd=tmp_path)
        assert done.returncode == 2 and f"did you mean '{meant}'?" in done.stderr


def test_a_spec_cannot_drive_the_terminal(tmp_path):
    write(tmp_path / "wave.yaml", WAVE + 'summary: "\\e[2J"')
    assert "wave: \\x1b[2J" in command("show", "wave", "--spec", "wave.yaml", cwd=tmp_path).stdout
