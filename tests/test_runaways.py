"""Code that does not end, that ends the process, or that leaves one behind."""

import signal
import subprocess
import sys
import threading

import pytest
from harness import (
    OPCONFORM,
    RIGHT,
    WAVE,
    arrays_backend,
    command,
    eventually,
    is_alive,
    need,
    rows_of,
    write,
    written,
)

from opconform.cases.naming import resolve
from opconform.errors import InputError
from opconform.oracle.cache import Oracle
from opconform.spec.load import load_spec

CASES = tuple(f"wave/shape=[{n}]/float32/small" for n in (1, 2, 3))


def helped(folder, helper):
    """The spec `wave`, whose reference calls the helper's `same`."""
    write(folder / "h.py", helper)
    return write(folder / "wave.yaml", WAVE.replace("rate * x", "rate * h.same(x)", 1) + "helpers: h.py")


@pytest.mark.parametrize("loop", ["while True: pass", "__import__('time').sleep(600)"])
def test_a_reference_that_loops_costs_one_time_out(tmp_path, loop):
    spec = helped(tmp_path, f"def same(x):\n    print('+', file=open(__file__ + '.log', 'a'))\n    {loop}")
    before = signal.getsignal(signal.SIGURG)
    rows = rows_of(arrays_backend(tmp_path, {"wave": RIGHT}), spec, cases=CASES, call_timeout=0.5)
    assert [row.status for row in rows] == ["spec_error"] * 12
    assert all("h.py:3: timed out after 0.5 s" in row.message for row in rows)
    assert (tmp_path / "h.py.log").read_text() == "+\n"
    assert signal.getsignal(signal.SIGURG) is before and signal.getitimer(signal.ITIMER_VIRTUAL) == (0, 0)


def test_a_helper_that_loops_as_it_loads_is_refused(tmp_path):
    with pytest.raises(InputError, match=r"h\.py:1: timed out after 0\.5 s"):
        rows_of("numpy", helped(tmp_path, "while True: pass"), call_timeout=0.5)


def test_the_limit_is_on_each_evaluation_and_not_on_the_backend(tmp_path):
    spec = helped(tmp_path, "import time\ndef same(x):\n    time.sleep(0.05)\n    return x")
    identity = "{left: 'sum(ops.wave(x) for _ in range(4))', right: 4 * ops.wave(x)}"
    spec.write_text(f"{spec.read_text()}\nidentities: {{four: {identity}}}")
    backend = arrays_backend(tmp_path, {"wave": "k.time.sleep(0.6)\nreturn np.sin(rate * x)"}, "import time")
    rows = rows_of(backend, spec, cases=("wave/float32",), checks=("identity",), call_timeout=2)
    assert [row.status for row in rows] == ["pass"]


def test_a_loop_in_c_ends_the_run_and_names_its_line(tmp_path):
    spec = helped(tmp_path, "def same(x):\n    return sum(range(10**18))")
    impatient = (
        "import os; from opconform.definition import guard; from opconform.cli import main; "
        "guard._GRACE_SECONDS = 1; os.cpu_count = lambda: 1; main()"
    )
    args = "run", "--spec", spec, "--backend", arrays_backend(tmp_path, {"wave": RIGHT}), "--call-timeout=0.5"
    done = command(*args, "--case", CASES[0], cwd=tmp_path, program=[sys.executable, "-c", impatient])
    assert done.returncode == -signal.SIGVTALRM and 'h.py", line 2 in same' in done.stderr
    assert written(tmp_path / "reports")["runs"][0]["partial"]


def test_the_oracle_alone_leaves_signals_and_threads_as_they_are(tmp_path):
    helper = """
        import signal, threading
        def same(x):
            assert signal.getsignal(signal.SIGURG) is signal.SIG_DFL
            assert {t.ident for t in threading.enumerate()} <= %r
            return x
    """
    spec = load_spec(helped(tmp_path, helper % {thread.ident for thread in threading.enumerate()}))
    assert Oracle(None).expected(spec, resolve(spec, "wave/float32"), 0, order=0).targets["forward"]


@pytest.mark.parametrize("code", ["sys.exit(0)", "def same(x): os._exit(0)"])
def test_a_helper_cannot_end_the_run_with_0(tmp_path, code):
    spec = helped(tmp_path, f"import os, sys\n{code}")
    backend = arrays_backend(tmp_path, {"wave": RIGHT})
    done = command("run", "--spec", spec, "--backend", backend, "--case", CASES[0], cwd=tmp_path)
    assert done.returncode == 2 and "h.py:2: " in done.output, done.output


def test_a_helpers_derivative_cannot_end_a_command_with_0(tmp_path):
    helper = """
        import sys
        from autograd.extend import defvjp, defjvp, primitive
        same = primitive(lambda x: x)
        defvjp(same, lambda *_: lambda gy: sys.exit(0))
        defjvp(same, 'same')
    """
    done = command("export", "--spec", helped(tmp_path, helper), "--case", CASES[0], "--out=o", cwd=tmp_path)
    assert done.returncode == 2 and "called sys.exit(0)" in done.stderr, done.output


@pytest.mark.parametrize("leave", ["sys.exit(0)", "os._exit(0)"])
@pytest.mark.parametrize(("where", "status"), [("", "unavailable"), ("def leave(): ", "crash")])
def test_a_kernels_module_that_exits_with_0_passes_nothing(tmp_path, wave, leave, where, status):
    backend = arrays_backend(tmp_path, {"wave": "k.leave(), rate"}, f"import os, sys\n{where}{leave}")
    assert [row.status for row in rows_of(backend, wave, cases=CASES[:1], checks=("forward",))] == [status]


DAEMONS = """
import os, subprocess, time
def spawn():
    ready, told = os.pipe()
    if not (forked := os.fork()):
        os.setsid()
        os.write(told, b"!")
        time.sleep(600)
        os._exit(0)
    os.read(ready, 1)
    started = subprocess.Popen(["/bin/sleep", "600"], env={}, start_new_session=True)
    with open(__file__ + ".pids", "a") as file:
        print(forked, started.pid, file=file)
"""


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux shows a process that has left its group")
@pytest.mark.parametrize("then", ["pass", "k.os.abort()", "k.time.sleep(600)"], ids=["end", "crash", "kill"])
def test_no_child_of_a_kernel_outlives_its_worker(tmp_path, wave, then):
    need("ps")
    backend = arrays_backend(tmp_path, {"wave": f"k.spawn()\n{then}\nreturn np.sin(rate * x)"}, DAEMONS)
    pids = tmp_path / "k.py.pids"
    if "sleep" in then:
        run = subprocess.Popen([*OPCONFORM, "run", "--spec", wave, "--backend", backend], cwd=tmp_path)
        assert eventually(lambda: pids.exists() and pids.read_text())
        run.kill()
        run.wait()
    else:
        rows_of(backend, wave, cases=CASES[:1], checks=("forward",))
    assert eventually(lambda: not any(map(is_alive, pids.read_text().split())))


def test_a_forked_child_does_not_answer_for_the_worker(tmp_path, wave):
    code = "if child := k.os.fork():\n  k.os.waitpid(child, 0)\nreturn np.sin(rate * x) * bool(child)"
    backend = arrays_backend(tmp_path, {"wave": code}, "import os")
    rows = rows_of(backend, wave, cases=CASES, checks=("forward",), call_timeout=20)
    assert [row.status for row in rows] == ["pass"] * 3
