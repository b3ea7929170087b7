"""An exception keeps its traceback, and a missing derivative is `unsupported`, once."""

import sys
from collections import Counter

from harness import arrays_backend, command, need, rows_of, write, written

RAISING = """
def table(rate):
    return {}[rate]

def wave(x, rate):
    try:
        return table(rate) * x
    except KeyError as error:
        raise ValueError("no such rate") from error

def deep(x, n=400):
    return deeper(x, n - 1) if n else x.nothing

def deeper(x, n):
    return deep(x, n)
"""
ONE_CASE = "--case", "wave/float32/large", "--check", "forward"


def test_a_worker_s_traceback_reaches_the_results_the_terminal_and_junit(tmp_path, wave):
    backend = arrays_backend(tmp_path, {"wave": "k.wave(x, rate)"}, RAISING)
    done = command("run", "--backend", backend, "--spec", wave, *ONE_CASE, cwd=tmp_path)
    [row] = written(tmp_path / "reports")["results"]
    assert row["message"] == "ValueError: no such rate (at k.py:10)"
    for text in (row["traceback"], done.stdout, (tmp_path / "reports" / "junit.xml").read_text()):
        for part in ("line 4, in table", "KeyError: 1.5", "mine.yaml", "line 10, in wave", "return {}[rate]"):
            assert part in text
    assert "opconform" not in row["traceback"].replace(str(tmp_path), "")


def test_the_traceback_is_in_pytest_s_failure(tmp_path, wave):
    backend = arrays_backend(tmp_path, {"wave": "k.wave(x, rate)"}, RAISING)
    write(tmp_path / "conftest.py", "from opconform.plugin import pytest_addoption, pytest_configure")
    write(tmp_path / "test_ops.py", "from opconform.plugin import test_conforms")
    options = f"--backend={backend}", f"--spec={wave}", *ONE_CASE
    done = command("-m", "pytest", *options, cwd=tmp_path, program=[sys.executable])
    assert done.returncode == 1
    assert "line 4, in table" in done.stdout


def test_a_long_traceback_keeps_both_ends(tmp_path, wave):
    backend = arrays_backend(tmp_path, {"wave": "k.deep(x)"}, RAISING)
    [row] = rows_of(backend, wave, cases=("wave/float32/large",), checks=("forward",))
    assert len(row.traceback) < 8100
    assert "mine.yaml" in row.traceback.splitlines()[0] and "x.nothing" in row.traceback.splitlines()[-2]


TORCH = """
import torch

def custom(name):
    def sine(x: torch.Tensor) -> torch.Tensor:
        return torch.sin(x)
    return torch.library.custom_op(f"mine::{name}", sine, mutates_args=())

bare, sine = custom("bare"), custom("sine")
sine.register_autograd(
    lambda ctx, gy: gy * torch.cos(*ctx.saved_tensors),
    setup_context=lambda ctx, inputs, output: ctx.save_for_backward(*inputs),
)

class Once(torch.autograd.Function):
    @staticmethod
    def forward(ctx, x):
        ctx.save_for_backward(x)
        ctx.save_for_forward(x)
        return bare(x)

    @staticmethod
    @torch.autograd.function.once_differentiable
    def backward(ctx, gy):
        return gy * torch.cos(*ctx.saved_tensors)

    @staticmethod
    def jvp(ctx, tangent):
        return tangent * torch.cos(*ctx.saved_tensors)
"""


def summary(rows, variant):
    """For each check: its statuses, or how many rows it has if they are all `unsupported`."""
    found = {}
    for check in ("backward", "double_backward", "jvp"):
        counts = Counter(r.status for r in rows if r.check == check and r.variant.split("+")[0] == variant)
        found[check] = counts["unsupported"] if set(counts) == {"unsupported"} else set(counts)
    return list(found.values())


def test_pytorch_s_missing_derivatives(tmp_path, wave):
    need("torch")
    variants = {
        "custom": "k.sine(rate * x)",
        "by_name": "torch.ops.mine.sine(rate * x) / 2 + torch.sin(rate * x) / 2",
        "bare": "k.bare(rate * x)",
        "once": "k.Once.apply(rate * x)",
        "silent": "torch.sin(rate * x.detach())",
        "partly": "k.sine(rate * x) if rate > 1 else torch.sin(rate * x.detach())",
    }
    binding = {"forward": "torch.sin(rate * x)", "variants": variants}
    rows = rows_of(
        arrays_backend(tmp_path, {"wave": binding}, TORCH, extends="torch"), wave, dtypes=("float64",)
    )
    assert summary(rows, "custom") == summary(rows, "by_name") == [{"pass"}, {"pass"}, 1]
    assert summary(rows, "bare") == [1, 1, 1]
    assert summary(rows, "once") == [{"pass"}, 1, {"pass"}]
    assert summary(rows, "silent") == [{"fail"}] * 3
    assert summary(rows, "partly")[-1] == {"unsupported", "fail"}
    [row] = [row for row in rows if (row.check, row.variant) == ("jvp", "custom")]
    assert "no forward-mode rule" in row.message and "mine.sine" in row.message


JAX = """
import jax, jax.numpy as jnp

sine = jax.custom_vjp(lambda x: jnp.sin(x))
sine.defvjp(lambda x: (jnp.sin(x), x), lambda x, gy: (gy * jnp.cos(x),))

def called_back(x):
    return jax.pure_callback(np.sin, jax.ShapeDtypeStruct(x.shape, x.dtype), x)
"""


def test_jax_s_missing_derivatives(tmp_path, wave):
    need("jax")
    binding = {"forward": "k.sine(rate * x)", "variants": {"callback": "k.called_back(rate * x)"}}
    backend = arrays_backend(tmp_path, {"wave": binding}, JAX, extends="jax")
    rows = rows_of(backend, wave, dtypes=("float64",), checks=("jvp",))
    assert [(row.variant, row.status) for row in rows] == [("", "unsupported"), ("callback", "unsupported")]
    named = rows_of(backend, wave, cases=("wave/float64/large", "wave/float64/small"), checks=("jvp",))
    assert [row.status for row in named] == ["unsupported"] * 4
