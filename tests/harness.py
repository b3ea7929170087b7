"""Ways for tests to write files and run opconform on them."""

import importlib.util
import json
import os
import shutil
import subprocess
import sys
import textwrap
import time
from pathlib import Path

import pytest

from opconform.backends.environments import Unavailable, interpreter, npm_recipe
from opconform.runner.items import Runner
from opconform.runner.options import Options
from opconform.runner.plan import make_plan
from opconform.spec.backend import load_backend

ROOT = Path(__file__).parents[1]
OPCONFORM = [sys.executable, "-m", "opconform"]

PROGRAMS = {
    "chromium": "install Chromium (Debian: chromium), or give its path in OPCONFORM_CHROMIUM",
    "c++": "install a C++17 compiler (Debian: g++)",
    "clang": "install clang (Debian: clang)",
    "node": "install Node.js (Debian: nodejs npm)",
    "git": "install Git (Debian: git)",
    "ps": "install ps (Debian: procps)",
}

WAVE = """
op: wave
params:
  rate: [1.5, 0.5]
  shape: [[3, 19], [7]]
inputs:
  x: {shape: shape, range: [-8, 8]}
reference: np.sin(rate * x)
bindings:
  torch: torch.sin(rate * x)
"""

RIGHT = {
    "forward": "np.sin(rate * x)",
    "backward": "dict(x=gy * rate * np.cos(rate * x))",
    "double_backward": "dict(x=-gy * tangents['x'] * rate**2 * np.sin(rate * x), "
    "gy=tangents['x'] * rate * np.cos(rate * x))",
    "jvp": "tangents['x'] * rate * np.cos(rate * x)",
}


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(textwrap.dedent(text).lstrip("\n"), encoding="utf-8")
    return path


def but_for_shell(notices):
    """Without those on variables that the tests were started with, which a machine may need."""
    inherited = tuple(f"Your environment's {name}=" for name in os.environ)
    return [notice for notice in notices if not notice.removeprefix("notice: ").startswith(inherited)]


def arrays_backend(folder, bindings, kernels="", name="mine", **keys):
    """JSON is YAML. `kernels` is the text of a module that bindings see as `k`."""
    write(folder / "k.py", "import numpy as np\n" + textwrap.dedent(kernels))
    fields = {"name": name, "extends": "arrays", "imports": ["k"], "dtypes": ["float64", "float32"]}
    return write(folder / f"{name}.yaml", json.dumps(fields | keys | {"bindings": bindings}, indent=1))


def rows_of(backend, spec=None, **options):
    """The rows of a run in this process."""
    plan = make_plan(Options((str(backend),), (spec,) if spec else (), **options))
    with Runner(plan) as runner:
        return [row for item in plan.items for row in runner.run(item).rows]


def failures(rows):
    return [row for row in rows if row.status in ("fail", "crash", "spec_error")]


def command(*args, cwd, env=None, program=OPCONFORM):
    variables = {name: value for name, value in os.environ.items() if not name.startswith("PYTEST_")}
    done = subprocess.run(
        [*program, *map(str, args)],
        cwd=cwd,
        env=variables | (env or {}),
        capture_output=True,
        encoding="utf-8",
        errors="replace",
    )
    done.output = done.stdout + done.stderr
    assert "Traceback (most recent" not in done.output, done.output
    return done


def written(folder):
    return json.loads((folder / "results.json").read_bytes())


def need(*things):
    """Skips the test unless these programs and backends are here. Under CI it fails instead."""
    for thing in things:
        if problem := _missing(thing):
            (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{thing}: {problem}")


def program(name):
    if name == "chromium" and (named := os.environ.get("OPCONFORM_CHROMIUM")):
        return shutil.which(named)
    names = ["chromium", "chromium-browser", "google-chrome"] if name == "chromium" else [name]
    return next(filter(None, map(shutil.which, names)), None)


def _missing(thing):
    if thing in PROGRAMS:
        return None if program(thing) else f"not found. Remedy: {PROGRAMS[thing]}"
    if thing == "triton":
        return (
            None if importlib.util.find_spec(thing) else "not installed. Remedy: the extra [triton], on Linux"
        )
    backend = load_backend(thing)
    if npm_recipe(backend):
        need("chromium")
    try:
        interpreter(backend)
    except Unavailable as error:
        return str(error)
    return None


def eventually(condition):
    for _ in range(2400):
        if condition():
            return True
        time.sleep(0.05)
    return False


def is_alive(pid):
    state = subprocess.run(["ps", "-o", "stat=", "-p", str(pid)], capture_output=True, text=True).stdout
    return bool(state.strip()) and "Z" not in state
