"""What the author of an adapter uses: the skeleton, the self-test, `list --unbound` and `repro`."""

import json
import re
import subprocess
import sys
import textwrap

import pytest
from harness import command, failures, need, rows_of, write

from opconform.backends.worker import Worker
from opconform.cli.init import init
from opconform.spec.backend import load_backend
from opconform.tools.self_test.run import outcomes_of

PLANTED = """
Skeleton = Adapter

class Adapter(Skeleton):
"""


@pytest.fixture
def skeleton(tmp_path):
    """Gives the skeleton's backend file, with these members put into its adapter."""

    def make(members="pass", dtypes="[float64]"):
        init(tmp_path, adapter=True)
        adapter, backend = tmp_path / "adapter.py", tmp_path / "backend.yaml"
        adapter.write_text(adapter.read_text() + PLANTED + textwrap.indent(textwrap.dedent(members), "    "))
        backend.write_text(backend.read_text().replace("[float64]", dtypes))
        return backend

    return make


def outcomes(backend):
    with Worker(load_backend(str(backend)), 600) as worker:
        return outcomes_of(worker)


def test_the_skeleton_passes_the_self_test_and_its_ops(tmp_path):
    started = command("init", "--adapter", "my folder", cwd=tmp_path)
    assert "Now run: opconform self-test --backend 'my folder/backend.yaml'" in started.stdout
    tested = command("self-test", "--backend", "my folder/backend.yaml", cwd=tmp_path)
    assert tested.returncode == 0 and "ok    jvp forward_over_forward" in tested.stdout
    rows = rows_of(tmp_path / "my folder/backend.yaml", ops=("sin", "cos", "reshape"), tier="smoke")
    assert not failures(rows)
    assert len({(row.op, row.check) for row in rows if row.status == "pass"}) == 3 * 4 + 1
    again = command("init", "--adapter", "my folder", cwd=tmp_path)
    assert again.returncode == 2 and "adapter.py: already exists" in again.stderr


def test_a_plain_project_gets_no_adapter(tmp_path):
    init(tmp_path)
    assert (tmp_path / "my_kernels.py").exists() and not list(tmp_path.rglob("adapter*"))


ACCUMULATES = 'routes = {"forward": [""], "backward": ["", "accumulate"]}'
# The parts that must fail, a piece of a message, and the fault.
FAULTS = {
    "float64 through float32": (
        ["round trip"],
        "at [0, 0] is 1.0, expected 1.0000000000000002",
        "def tensor(self, p, dtype): return p.view().astype('float32').astype(dtype)",
    ),
    "a scalar gains an axis": (
        ["round trip"],
        "has shape [1], expected []",
        "def tensor(self, p, dtype): return np.ascontiguousarray(p.view())",
    ),
    "the wrong name": (
        ["round trip"],
        "has dtype double, expected float64",
        "def array(self, x): return np.asarray(x), 'double'",
    ),
    "strides ignored": (
        ["strides", "backward", "double_backward", "jvp", "jvp forward_over_forward"],
        "is nan",
        "def tensor(self, p, dtype): return p.storage[: p.view().size].reshape(p.shape)",
    ),
    "a name is missing": (
        ["calls"],
        "name 'anp' is not defined",
        "names = property(lambda _: {}, lambda *_: 0)",
    ),
    "stale values": (["calls"], "is -2.0, expected 2.0", "def refill(self, x, p, dtype): return x"),
    "only the first output": (["calls"], "1 results, for 2", "def forward(self, c): return c.f(*c.xs)[:1]"),
    "an exception is caught": (
        ["calls"],
        "the call returned",
        """
        def forward(self, c):
            try: return c.f(*c.xs)
            except ValueError: return c.xs
        """,
    ),
    "an integer output is kept": (
        ["jvp"],
        "3 results, for 2",
        "def jvp(self, c): return [*super().jvp(c), *(None for gy in c.gy if gy is None)]",
    ),
    "gy is ignored": (
        ["backward"],
        "expected",
        "def backward(self, c): return _vjp(c.smooth, c.xs, [gy * 0 + 1 for gy in c.floats(c.gy)])",
    ),
    "gy is overwritten": (
        ["backward"],
        "gy[0] no longer reads as it was given",
        """
        def backward(self, c):
            gxs = [gx.copy() for gx in super().backward(c)]
            c.gy[0][...] = 0
            return gxs
        """,
    ),
    "no accumulation": (["backward accumulate"], "expected", ACCUMULATES),
    "no gradient in gy": (
        ["double_backward"],
        "gy is None",
        "def double_backward(self, c): return super().double_backward(c)[:2] + [None] * len(c.floats(c.gy))",
    ),
    "one direction twice": (
        ["jvp forward_over_forward"],
        "expected",
        "def forward_over_forward(self, c): return _jvp(lambda *xs: _jvp(c.smooth, xs, c.vs), c.xs, c.vs)",
    ),
    "a crash": (
        ["jvp"],
        "exited with code 3",
        "def jvp(self, c): return __import__('os')._exit(3) if len(c.gy) > 1 else super().jvp(c)",
    ),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_the_self_test_names_the_broken_part(skeleton, fault):
    parts, said, members = FAULTS[fault]
    failed = [outcome for outcome in outcomes(skeleton(members)) if outcome.status == "fail"]
    assert list(dict.fromkeys(outcome.probe.part for outcome in failed)) == parts
    assert any(said in outcome.message for outcome in failed), [outcome.message for outcome in failed]


def test_a_bfloat16_that_is_never_cast_fails(skeleton, tmp_path):
    members = """
        routes = {"forward": [""]}
        def array(self, x): return np.asarray(x), np.asarray(x).dtype.name.replace("float32", "bfloat16")
    """
    done = command("self-test", "--backend", skeleton(members, "[float64, bfloat16]"), cwd=tmp_path)
    assert done.returncode == 1 and re.findall(r"FAIL +(\w+)", done.stdout) == ["dtypes"]
    assert "bfloat16: a + b at [1] is 1.001953125, expected 1.0" in done.stdout
    assert "The rule: `tensor` makes a tensor of that dtype" in done.stdout


@pytest.mark.parametrize(
    ("members", "said"),
    [
        ("def __init__(self, options): raise adapter.Unavailable('no chip', 'buy one')", "Remedy: buy one"),
        ("def compute(self, call): raise adapter.Unsupported('not yet')", "nothing was checked"),
    ],
)
def test_a_self_test_that_checks_nothing_is_an_error(skeleton, tmp_path, members, said):
    done = command("self-test", "--backend", skeleton(members), cwd=tmp_path)
    assert done.returncode == 2 and said in done.stderr


@pytest.mark.parametrize("backend", ["numpy", "chainer", "nnabla", "mlx"])
def test_shipped_adapters_keep_the_contract(backend):
    need(backend)
    found = outcomes(backend)
    assert [(x.probe.part, x.probe.name, x.message) for x in found if x.status != "ok"] == []
    assert "backward" in {x.probe.part for x in found}


def test_unbound_ops_are_listed(skeleton, tmp_path):
    done = command("list", "--backend", skeleton(), "--unbound", "--op=sin", "--op=tan*", cwd=tmp_path)
    assert [line.split() for line in done.stdout.splitlines()[:-1]] == [
        ["tanh", "activation", "my-framework"],
        ["tan", "elementwise", "my-framework"],
    ]
    assert done.stdout.endswith("my-framework binds 1 of 3 ops.\n")


@pytest.mark.parametrize(
    ("case", "row", "members"),
    [
        ("sin/float64", ["--check=jvp", "--variant=forward_over_forward"], FAULTS["one direction twice"][2]),
        ("sin/float64", ["--check=forward", "--variant=second_call"], FAULTS["stale values"][2]),
        ("sin/float64", ["--check=backward"], FAULTS["gy is overwritten"][2]),
        ("sin/float64/in:stepped", ["--check=double_backward"], FAULTS["strides ignored"][2]),
    ],
    ids=["route", "second call", "changed", "strided"],
)
def test_a_script_goes_through_an_adapter_that_has_no_template(skeleton, tmp_path, case, row, members):
    done = command("repro", case, "--backend", skeleton(members), *row, "--out=far/s.py", cwd=tmp_path)
    assert done.returncode == 0 and "nothing fails" not in done.stderr

    def script():
        return subprocess.run(
            [sys.executable, "-I", "s.py"], cwd=tmp_path / "far", capture_output=True, text=True
        )

    shown = script()
    assert shown.returncode == 1 and "expected" in shown.stdout and not shown.stderr
    adapter = tmp_path / "adapter.py"
    adapter.write_text(adapter.read_text().partition(PLANTED)[0])
    assert script().returncode == 0


def test_such_a_script_runs_a_bindings_own_derivative(tmp_path):
    write(tmp_path / "mine.py", "from opconform.worker.arrays import ArraysAdapter as Adapter")
    binding = {
        "forward": "out[...] = np.sin(x)",
        "backward": "out['x'][...] = gy * k.slope(x)",
        "buffers": True,
    }
    keys = {"name": "b", "extends": "arrays", "adapter": "mine.py", "imports": ["k"]}
    write(tmp_path / "b.yaml", json.dumps(keys | {"bindings": {"sin": binding}}))
    write(tmp_path / "k.py", "from numpy import sin as slope")
    assert command("repro", "sin/float32", "--backend=b.yaml", "--out=s.py", cwd=tmp_path).returncode == 0
    assert (
        "x: 201 of 201 elements are wrong" in command("s.py", cwd=tmp_path, program=[sys.executable]).stdout
    )
    write(tmp_path / "k.py", "from numpy import cos as slope  # mended")
    assert command("s.py", cwd=tmp_path, program=[sys.executable]).returncode == 0
