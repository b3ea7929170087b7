"""Files that users of release 0.1.0 hold still open, and mean what they meant.

That release wrote results.json and export/ from the YAML files beside them; the fields that name the machine
were then emptied. Never regenerate these files: add new ones for a later release.
"""

import json
import shutil

import numpy as np
import pytest
from harness import ROOT, command, written
from safetensors.numpy import load_file

FILES = "--spec", "wave.yaml", "--backend", "inline.yaml", "--backend", "listed.yaml"


@pytest.fixture
def released(tmp_path):
    return shutil.copytree(ROOT / "tests" / "released", tmp_path / "released")


def succeeds(*args, cwd):
    done = command(*args, cwd=cwd)
    assert done.returncode == 0, done.output
    return done


def holds_all(new, old):
    """Whether `new` is `old` with at most some keys added."""
    if isinstance(old, dict):
        return all(key in new and holds_all(new[key], value) for key, value in old.items())
    if isinstance(old, list):
        return len(new) == len(old) and all(map(holds_all, new, old))
    return new == old


def verdicts(results):
    keys = "backend", "check", "variant", "case", "status", "symptom", "known"
    return sorted(tuple(row.get(key, "") for key in keys) for row in results["results"])


def test_its_spec_backends_and_known_deviations_give_the_same_verdicts(released):
    old = written(released)
    settings = old["runs"][0]["settings"]
    selection = [f"--check={c}" for c in settings["checks"]] + [f"--case={c}" for c in settings["cases"]]
    succeeds("run", *FILES, *selection, "--baseline", "results.json", cwd=released)
    assert verdicts(written(released / "reports")) == verdicts(old)
    succeeds("diff", "results.json", "reports/results.json", cwd=released)


def test_its_results_open_whole(released):
    succeeds("report", "results.json", cwd=released)
    old, new = written(released), written(released / "reports")
    assert verdicts(new) == verdicts(old)
    for part in ("runs", "backends", "ops", "deviations"):
        assert holds_all(new[part], old[part]), part
    assert all(any(holds_all(row, kept) for row in new["results"]) for kept in old["results"])


def test_its_export_is_replaced_by_one_that_its_readers_can_read(released):
    folder = released / "export"
    old = json.loads((folder / "manifest.json").read_bytes())
    [case] = old["cases"]
    before = {name: tensor.copy() for name, tensor in load_file(folder / case["file"]).items()}
    (folder / case["file"]).unlink()

    succeeds("export", "--spec", "wave.yaml", "--case", case["id"], "--out", "export", cwd=released)
    new = json.loads((folder / "manifest.json").read_bytes())
    # A file is named by its content, which holds the tolerances.
    del old["opconform"], case["file"]
    assert holds_all(new, old)
    after = load_file(folder / new["cases"][0]["file"])
    for name, tensor in before.items():
        assert (after[name].dtype, after[name].shape) == (tensor.dtype, tensor.shape), name
    # A later release may derive other tolerances, and NumPy's sine may differ in its last bit.
    for name in (name for name in before if not name.endswith("/tolerance")):
        np.testing.assert_allclose(after[name], before[name], rtol=1e-12, err_msg=name)
