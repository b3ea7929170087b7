"""Crashes, interrupts and broken disks cost no wrong verdict, orphan or half-written file."""

import os
import resource
import signal
import subprocess
import sys
from collections import Counter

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

from opconform.backends import worker
from opconform.cases.naming import resolve
from opconform.oracle import cache
from opconform.oracle.cache import Oracle
from opconform.spec.load import load_spec

TROUBLE = """
import ctypes, os, pathlib, signal, subprocess, sys
def segfault():
    ctypes.string_at(0)
def hang():
    child = subprocess.Popen(["sleep", "600"])
    pathlib.Path(__file__).with_name("pids").write_text(f"{os.getpid()} {child.pid}")
    # In C, where no signal handler runs.
    ctypes.PyDLL(None).sleep(600)
def out_of_memory():
    os.kill(os.getpid(), signal.SIGKILL)
def leave():
    sys.exit(3)
def flood_for_ever():
    while True:
        os.write(1, b"x" * 65536)
def flood():
    os.write(1, b"\\xff" * 20_000_000)
kept = []
def leak():
    kept.append(np.ones(4_000_000))
    with open(pathlib.Path(__file__).with_name("pids"), "a") as file:
        print(os.getpid(), file=file)
"""


def troubled(folder, trouble, when="x.shape == (2,)"):
    forward = f"if {when}:\n  k.{trouble}()\nreturn {RIGHT['forward']}"
    return arrays_backend(folder, {"wave": RIGHT | {"forward": forward}}, TROUBLE)


@pytest.mark.parametrize(
    ("trouble", "status", "message"),
    [
        ("segfault", "crash", "SIGSEGV"),
        ("out_of_memory", "crash", "perhaps for its memory"),
        ("leave", "crash", "exited with code 3"),
        ("hang", "crash", "timed out after 3 s"),
        ("flood_for_ever", "crash", "timed out after 3 s"),
        ("flood", "pass", ""),
    ],
)
def test_trouble_costs_one_case(tmp_path, wave, trouble, status, message):
    cases = tuple(f"wave/shape=[{n}]/float32" for n in (1, 2, 3))
    limit = 3 if "timed" in message else 60
    rows = rows_of(troubled(tmp_path, trouble), wave, cases=cases, checks=("forward",), call_timeout=limit)
    assert [row.status for row in rows] == ["pass", status, "pass"]
    assert message in (rows[1].message or "") and len(rows[1].message or "") < 2000


def test_after_three_crashes_the_rest_of_the_op_is_not_run(tmp_path, wave):
    counts = Counter(
        row.status for row in rows_of(troubled(tmp_path, "segfault", "True"), wave, dtypes=("float32",))
    )
    assert counts.keys() == {"crash", "not_run"} and counts["crash"] == 3


def test_a_worker_that_grows_is_replaced(tmp_path, wave, monkeypatch):
    monkeypatch.setattr(worker, "MAX_GROWTH", 100 << 20)
    rows = rows_of(troubled(tmp_path, "leak", "True"), wave, checks=("forward",), dtypes=("float32",))
    assert {row.status for row in rows} == {"pass"}
    assert 1 < len(set((tmp_path / "pids").read_text().split())) < len(rows)


@pytest.mark.parametrize("door", ["run", "run --jobs 2", "pytest"])
@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGKILL])
def test_an_interrupt_leaves_no_worker(tmp_path, wave, door, how):
    need("ps")
    hanging = arrays_backend(tmp_path, {"wave": RIGHT | {"jvp": "k.hang(), rate"}}, TROUBLE)
    write(
        tmp_path / "suite" / "conftest.py", "from opconform.plugin import pytest_addoption, pytest_configure"
    )
    write(tmp_path / "suite" / "test_it.py", "from opconform.plugin import test_conforms")
    program = [sys.executable, "-m", "pytest", "suite"] if door == "pytest" else [*OPCONFORM, *door.split()]
    pids = tmp_path / "pids"
    run = subprocess.Popen(
        [*program, f"--spec={wave}", f"--backend={hanging}"],
        cwd=tmp_path,
        # A shell's background jobs ignore SIGINT, and children inherit that.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    assert eventually(lambda: pids.exists() and pids.read_text())
    run.send_signal(how)
    assert run.wait() != 0
    assert eventually(lambda: not any(map(is_alive, pids.read_text().split())))
    if how == signal.SIGINT:
        results = written(tmp_path / "reports")
        assert results["runs"][0]["partial"] == "interrupted"
        assert {("forward", "pass"), ("jvp", "not_run")} <= {
            (r["check"], r["status"]) for r in results["results"]
        }


@pytest.fixture
def run(tmp_path, wave):
    """The arguments and environment of a run with a cache of its own."""
    backend = arrays_backend(tmp_path, {"wave": RIGHT})
    args = ["run", "--spec", wave, "--backend", backend, "--dtype", "float32"]
    return args, {"OPCONFORM_CACHE": str(tmp_path / "cache")}


def test_two_runs_share_one_cache_and_survive_its_damage(tmp_path, run):
    args, env = run
    both = [
        subprocess.Popen([*OPCONFORM, *args, "--out", out], cwd=tmp_path, env=os.environ | env)
        for out in "ab"
    ]
    assert [process.wait() for process in both] == [0, 0]
    for index, entry in enumerate((tmp_path / "cache").glob("oracle/*/*")):
        content = entry.read_bytes()
        entry.write_bytes(
            [b"", content[: len(content) // 2], content[:-99] + bytes(50) + content[-49:]][index % 3]
        )
    assert command(*args, "--out", "c", cwd=tmp_path, env=env).returncode == 0
    assert (
        written(tmp_path / "a")["results"]
        == written(tmp_path / "b")["results"]
        == written(tmp_path / "c")["results"]
    )


def test_a_cache_that_cannot_be_written_only_costs_time(tmp_path, run):
    # Under a file, since permissions do not bind root.
    blocked = write(tmp_path / "file", "") / "folder"
    assert command(*run[0], cwd=tmp_path, env={"OPCONFORM_CACHE": str(blocked)}).returncode == 0
    refused = command(*run[0], "--out", blocked, cwd=tmp_path)
    assert refused.returncode == 2 and "cannot write there" in refused.stderr


@pytest.mark.parametrize("on_full", ["SIG_IGN", "SIG_DFL"], ids=["disk full", "killed while writing"])
def test_a_failed_write_keeps_the_good_results_aside(tmp_path, run, on_full):
    args, env = run
    assert command(*args, cwd=tmp_path, env=env).returncode == 0
    good = (tmp_path / "reports" / "results.json").read_bytes()
    # Past this limit a write fails as on a full disk, or SIGXFSZ kills the process in the middle of it.
    limited = (
        "import resource, signal; from opconform.cli import main; "
        f"signal.signal(signal.SIGXFSZ, signal.{on_full}); "
        f"resource.setrlimit({resource.RLIMIT_FSIZE}, (2000, 2000)); main()"
    )
    for seed in (0, 1):
        done = command(*args, "--seed", seed, cwd=tmp_path, env=env, program=[sys.executable, "-Bc", limited])
        assert done.returncode == (2 if on_full == "SIG_IGN" else -signal.SIGXFSZ)
        assert (tmp_path / "reports" / "results.json.old").read_bytes() == good
        assert not any((tmp_path / "reports" / name).exists() for name in ("results.json", "junit.xml"))
    assert command(*args, "--seed", 1, cwd=tmp_path, env=env).returncode == 0
    assert not list((tmp_path / "reports").glob("*.old"))


def test_whatever_the_oracle_depends_on_invalidates_it(tmp_path, monkeypatch):
    def is_computed(text, helper="gain = 2"):
        write(tmp_path / "shared.py", helper)
        spec, oracle = (
            load_spec(write(tmp_path / "s.yaml", text + "helpers: shared.py")),
            Oracle(tmp_path / "oracle"),
        )
        oracle.expected(spec, resolve(spec, "wave/float32"), 0)
        return bool(oracle.written)

    assert is_computed(WAVE)
    assert not is_computed(WAVE.replace("torch.sin", "torch.cos"))
    for old, new in (("np.sin", "np.cos"), ("1.5", "2.5"), ("-8", "-1")):
        assert is_computed(WAVE.replace(old, new))
    assert is_computed(WAVE, helper="gain = 3")
    monkeypatch.setattr(cache, "_code_digest", cache._code_digest.__wrapped__)
    assert not is_computed(WAVE)
    monkeypatch.setattr(cache.importlib.metadata, "version", lambda name: "next")
    assert is_computed(WAVE)


def test_the_cache_keeps_to_its_limit(tmp_path, run):
    args, env = run
    assert command(*args, cwd=tmp_path, env=env | {"OPCONFORM_CACHE_MB": "0.05"}).returncode == 0
    assert 0 < sum(path.stat().st_size for path in (tmp_path / "cache").glob("oracle/*/*")) <= 0.05 * 2**20


def test_an_interrupted_build_is_unavailable_until_it_is_redone(tmp_path, wave, monkeypatch):
    monkeypatch.setenv("OPCONFORM_ENVS", str(tmp_path / "envs"))
    monkeypatch.setenv("PYTHONPATH", os.pathsep.join(sys.path))
    isolated = "import importlib.util\nassert not importlib.util.find_spec('pydantic')"
    # NumPy 1 would widen an array without axes beside a Python float.
    typed = {check: code.replace("rate**2", "rate * rate") for check, code in RIGHT.items()}
    typed = {check: code.replace("rate", "x.dtype.type(rate)") for check, code in typed.items()}
    file = arrays_backend(tmp_path, {"wave": typed}, isolated, requirements=["numpy<2"], python="3.11")
    build = subprocess.Popen([*OPCONFORM, "env", "create", file], start_new_session=True)
    assert eventually(lambda: list(tmp_path.glob("envs/*/pyvenv.cfg")))
    os.killpg(build.pid, signal.SIGKILL)
    build.wait()
    assert {row.status for row in rows_of(file, wave)} == {"unavailable"}
    assert "unavailable" in command("env", "list", file, cwd=tmp_path).stdout
    assert command("env", "create", file, cwd=tmp_path).returncode == 0
    assert {row.status for row in rows_of(file, wave, dtypes=("float32",))} == {"pass"}


def test_a_call_under_way_keeps_its_own_verdict_while_the_last_is_examined(tmp_path, wave):
    # The strided case is wrong and is called again; by then the next call, which dies, has been sent.
    code = """
        import os
        def wave(x, rate):
            if rate < 1 and x.ndim == 2:
                os.abort()
            return np.sin(rate * x) + (not x.flags.c_contiguous)
    """
    cases = ("wave/float32/in:stepped", "wave/rate=0.5/float32/small", "wave/shape=[7]/float32/small")
    backend = arrays_backend(tmp_path, {"wave": "k.wave(x, rate)"}, code)
    rows = rows_of(backend, wave, cases=cases, checks=("forward",))
    assert [(row.case, row.status, row.cause) for row in rows] == [
        (cases[0], "fail", "only when strided"),
        (cases[1], "crash", None),
        (cases[2], "pass", None),
    ]


def test_an_error_that_spoils_the_device_costs_one_call(tmp_path, wave):
    # As CUDA does after a failed assertion: every call raises until the process ends.
    adapter = """
        from opconform.worker.arrays import ArraysAdapter

        class Adapter(ArraysAdapter):
            spoilt = False

            def compute(self, call):
                self.spoilt = self.spoilt or call.settings["rate"] < 1
                self.wait([])
                return super().compute(call)

            def wait(self, tensors):
                if self.spoilt:
                    raise RuntimeError("device-side assert triggered")
    """
    write(tmp_path / "sticky.py", adapter)
    backend = arrays_backend(tmp_path, {"wave": "np.sin(rate * x)"}, adapter="sticky.py")
    rows = rows_of(backend, wave, cases=("wave/rate=0.5/float32", "wave/float32/small"), checks=("forward",))
    assert [row.status for row in rows] == ["fail", "pass"]
