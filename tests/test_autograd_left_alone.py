import subprocess
import sys

import numpy as np
import pytest
from harness import write

from opconform.cases.naming import resolve
from opconform.oracle.expected import expect
from opconform.spec.load import load_spec

USERS_PROGRAM = """
import sys
from pathlib import Path

import autograd.numpy as anp
from autograd import grad
from autograd.core import VJPNode, primitive_vjps
from autograd.extend import defvjp
from autograd.numpy.numpy_boxes import ArrayBox
from autograd.numpy.numpy_vspaces import ArrayVSpace
from autograd.tracer import notrace_primitives, trace_stack

# The user's own rule, for a function that the oracle has a rule for.
defvjp(anp.tan, lambda y, x: lambda g: 7 * g)
X = anp.array([[0.3, -1.7], [19.0, 0.0]])
FUNCTIONS = {
    "tan": anp.tan,
    "tanh": anp.tanh,
    "index": lambda x: x.astype("float32")[[0, 0]],
    "var": lambda x: x.var(),
    "sum": lambda x: x.sum(dtype="float64"),
    "clip": lambda x: x.clip(0.3, 19.0),
    "signbit": lambda x: x * anp.signbit(x),
    "plus": lambda x: +x,
    "mT": lambda x: x.mT,
}
THEIRS = list(primitive_vjps)


def outcome(function):
    depth = trace_stack.top
    try:
        return grad(lambda x: anp.sum(function(x)))(X).tolist()
    except Exception as error:
        trace_stack.top = depth
        return repr(error)


def state():
    return {name: outcome(function) for name, function in FUNCTIONS.items()} | {
        "rules": [primitive_vjps[function] for function in THEIRS],
        "untraced": [f for f in vars(anp).values() if callable(f) and f in notrace_primitives[VJPNode]],
        "methods": dict(vars(ArrayBox)),
        "addition": dict(vars(ArrayVSpace)),
        "depth": trace_stack.top,
    }


def report(moment):
    print(moment, [name for name, now in state().items() if now != before[name]])


before = state()
from opconform.cases.naming import resolve
from opconform.errors import InputError
from opconform.oracle.expected import expect
from opconform.spec.load import load_spec

report("imported")
for path in sys.argv[1:]:
    spec = load_spec(Path(path))
    try:
        expect(spec, resolve(spec, "f/float64"), 0)
        report("judged")
    except InputError:
        report("refused")
"""

SPEC = """
op: f
inputs:
  x: {shape: "[5]", range: [-1, 1]}
"""

HELPER = """
import autograd.numpy as anp
import numpy
from autograd import grad
from autograd.extend import defvjp, primitive

cube = primitive(lambda x: numpy.power(x, 3))
defvjp(cube, lambda y, x: lambda g: 3 * g * x * x)


def by_numpy(x):
    return anp.power(+x.real, 3)


def by_grad(x):
    return grad(lambda z: anp.sum(z[:2] ** 4) / 4 + anp.sum(z[2:4] ** 4) / 4 + z[4] ** 4 / 4)(x)


def by_scipy(x):
    from autograd.scipy.special import expit, logit

    return logit(expit(x)) ** 3
"""


def test_a_users_autograd_is_the_same_before_and_after_the_oracle(tmp_path):
    good = write(tmp_path / "good.yaml", SPEC + "reference: np.tanh(x[1:]).var() * x + x + x")
    bad = write(tmp_path / "bad.yaml", SPEC + "reference: np.spacing(x)")
    command = [sys.executable, "-c", USERS_PROGRAM, good, bad, good]
    printed = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout
    assert printed.splitlines() == ["imported []", "judged []", "refused []", "judged []"]


@pytest.mark.parametrize("function", ["cube", "by_numpy", "by_grad", "by_scipy"])
def test_a_helper_may_use_autograd_itself(tmp_path, function):
    write(tmp_path / "mine.py", HELPER)
    spec = load_spec(write(tmp_path / "f.yaml", SPEC + f"helpers: [mine.py]\nreference: mine.{function}(x)"))
    expected = expect(spec, resolve(spec, "f/float64"), 0)
    x, gy, v = expected.operands.arrays["x"], expected.gy[0], expected.tangents["x"]
    for check, name, right in [
        ("forward", "y", x**3),
        ("backward", "x", 3 * x**2 * gy),
        ("double_backward", "x", 6 * x * gy * v),
    ]:
        target = expected.targets[check][name]
        np.testing.assert_allclose(target.value, right, rtol=1e-10)
        assert np.all(target.tolerance < 1e-10)
