"""Installs outside the checkout: the base one with no framework, and the examples on a wheel."""

import os
import re
import shutil
import subprocess
import sys
import zipfile

import pytest
from harness import ROOT, command, need, write, written

UV = [sys.executable, "-m", "uv", "--quiet"]


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_a_new_environment_runs_and_scaffolds(tmp_path, source):
    requirement = f"git+{ROOT.as_uri()}"
    if source == "git":
        need("git")
    else:
        subprocess.run([*UV, "build", "--wheel", "--out-dir", tmp_path, ROOT], check=True)
        [requirement] = tmp_path.glob("*.whl")
        tops = {name.split("/")[0] for name in zipfile.ZipFile(requirement).namelist()}
        assert {top for top in tops if not top.endswith(".dist-info")} == {"opconform"}
    bin_folder = tmp_path / "venv" / "bin"
    subprocess.run([*UV, "venv", "--no-project", "--python", sys.executable, bin_folder.parent], check=True)
    subprocess.run([*UV, "pip", "install", "--python", bin_folder / "python", requirement], check=True)

    def run(program, *args):
        done = command(*args, cwd=tmp_path, program=[bin_folder / program], env={"OPCONFORM_ENVS": "none"})
        assert done.returncode == 0, done.output
        return done.stdout

    assert "extra [torch]" in run("opconform", "run", "--op", "tanh")
    statuses = {(row["backend"], row["status"]) for row in written(tmp_path / "reports")["results"]}
    assert {("numpy", "pass"), ("torch", "unavailable")} <= statuses
    assert (tmp_path / "reports" / "index.html").stat().st_size > 10_000

    states = {line.split()[0]: line for line in run("opconform", "env", "list").splitlines()}
    assert "installed" in states["numpy"] and "opconform env create nnabla" in states["nnabla"]

    assert "torch is not installed" in states["torch-onnx"] and "[tensorflow,onnx]" in states["keras-onnx"]

    run("opconform", "init")
    assert "4 passed" in run("pytest")
    assert command("init", cwd=tmp_path).returncode == 2


def test_the_examples_run_from_a_wheel(tmp_path):
    """The frameworks are this environment's, since installing them again would take minutes."""
    need("torch", "jax", "triton")
    subprocess.run([*UV, "build", "--wheel", "--out-dir", tmp_path, ROOT], check=True)
    site, wheels = tmp_path / "site", tmp_path.glob("*.whl")
    install = "pip", "install", "--python", sys.executable, "--no-deps", "--target", site
    subprocess.run([*UV, *install, *wheels], check=True)
    examples = shutil.copytree(ROOT / "examples", tmp_path / "examples")
    write(examples / "conftest.py", f"import opconform\nassert opconform.__file__.startswith({str(site)!r})")
    path = os.pathsep.join(filter(None, [str(site), os.environ.get("PYTHONPATH")]))
    done = command("-m", "pytest", "-q", cwd=examples, program=[sys.executable], env={"PYTHONPATH": path})
    assert done.returncode == 0, done.output
    # A right and a wrong kernel in each file, and none skipped.
    assert re.search(rf"^{2 * len(list(examples.glob('test_*.py')))} passed", done.stdout, re.MULTILINE)
