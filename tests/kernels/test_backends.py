"""The backend files and the manual's examples. The conformance run checks the ops themselves."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
from harness import need

DOCS = Path(__file__).parents[2] / "docs"
MANUAL = (DOCS / "kernels.md").read_text()


def run(folder, backend, *flags, **env):
    command = [sys.executable, "-c", "from opconform.cli import main; main()", "run", "--backend", backend]
    done = subprocess.run(
        [*command, *flags], cwd=folder, env=os.environ | env, text=True, capture_output=True
    )
    return done, json.loads((folder / "reports" / "results.json").read_text())["results"]


def test_cupy_host_passes_only_what_ran_cuda_source(tmp_path):
    need("c++")
    bindings = "{embedding: 'w[indices]', im2col: 'kernels.im2col(x, kernel)'}"
    (tmp_path / "b.yaml").write_text(f"name: b\nextends: cupy-host\nbindings: {bindings}")
    cases = "--case=embedding/float32", "--case=im2col/float32"
    done, rows = run(tmp_path, "b.yaml", "--check=forward", *cases)
    assert {(row["op"], row["status"]) for row in rows} == {("embedding", "fail"), ("im2col", "pass")}
    assert "launched no CUDA kernel" in done.stdout
    assert "CPU (CUDA source built for the host)" in done.stdout


def test_cupy_host_is_unavailable_without_a_compiler(tmp_path):
    done, rows = run(tmp_path, "cupy-host", "--case=embedding/float32", CXX=str(tmp_path / "absent"))
    assert (done.returncode, {row["status"] for row in rows}) == (2, {"unavailable"})
    assert "install a C++17 compiler" in done.stdout


@pytest.mark.parametrize(
    "example", re.findall(r"```python\n(.*?)```", MANUAL, re.DOTALL), ids=["call", "layer"]
)
def test_the_manuals_examples_run(example):
    assert "assert " in example
    exec(example, {})


def test_the_manual_shows_the_cupy_example_as_it_is():
    assert (DOCS / "examples" / "my-cupy.yaml").read_text() in MANUAL
