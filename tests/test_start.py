"""A framework that is installed starts, or the run is an error that gives the cause."""

import os
import sys

import pytest
from harness import WAVE, command, need, write

from opconform.report.gate import decide
from opconform.results import load
from opconform.spec.backend import load_backend

DEEP_ABORT = """
    import os, sys
    def deep(n):
        return deep(n - 1) if n else os.abort()
    print("libfoo is too old", file=sys.stderr, flush=True)
    deep(200)
"""


def with_jax(folder, text, *args):
    """A command on the default backends, where this is what `import jax` runs."""
    write(folder / "site" / "jax.py", text)
    bindings = "numpy: np.sin(rate * x)\n  jax: jnp.sin(rate * x)"
    spec = write(folder / "wave.yaml", WAVE.replace("torch: torch.sin(rate * x)", bindings))
    env = {"PYTHONPATH": os.pathsep.join([str(folder / "site"), *sys.path])}
    return command(*args, "--spec", spec, "--case=wave/float32", "--check=forward", cwd=folder, env=env)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (DEEP_ABORT, "libfoo is too old"),
        ("raise ImportError('libfoo.so is missing')", "ImportError: libfoo.so is missing"),
        ("import a_dependency", "No module named 'a_dependency'"),
    ],
    ids=["dies", "raises", "lacks a dependency"],
)
def test_a_default_backend_that_is_installed_and_does_not_start(tmp_path, text, cause):
    ran = with_jax(tmp_path, text, "run")
    assert ran.returncode == 2 and "extra [jax]" not in ran.stdout
    assert cause in ran.stdout.partition("error: jax is unavailable: it did not start")[2]
    assert decide(load(tmp_path / "reports" / "results.json"))[0] == 2


def test_it_fails_a_benchmark_too(tmp_path):
    done = with_jax(tmp_path, "raise OSError('no libfoo')", "bench", "--against=numpy", "--rounds=1")
    assert done.returncode == 2 and "error: jax is unavailable: it did not start: OSError" in done.stdout


def test_jax_starts_though_it_lacks_one_of_our_flags(tmp_path):
    """No JAX knows this one, so it stands for a flag that a version has dropped or not yet gained."""
    need("jax")
    flags = load_backend("jax").merged("env")["XLA_FLAGS"] + " --xla_cpu_use_fusion_emitters_of_old=false"
    file = write(tmp_path / "b.yaml", f"name: b\nextends: jax\nenv:\n  XLA_FLAGS: {flags}")
    written = command("repro", "tanh/float32", "--backend", file, "--check", "forward", cwd=tmp_path)
    script = write(tmp_path / "script.py", written.stdout)
    assert "nothing fails here" in written.stderr and "_of_old" in written.stdout
    assert command(script, cwd=tmp_path, program=[sys.executable]).returncode == 0
