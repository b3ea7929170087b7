"""A run that does not finish: its folder says so, its rows are there, and `--resume` goes on."""

import os
import resource
import shutil
import signal
import subprocess
import sys
from xml.etree import ElementTree

import pytest
from harness import OPCONFORM, RIGHT, ROOT, WAVE, arrays_backend, command, eventually, write, written

from opconform.errors import InputError
from opconform.report import write as write_report
from opconform.results import load
from opconform.runner.journal import recovered
from opconform.runner.options import Options
from opconform.runner.output import Output
from opconform.runner.plan import make_plan

PYTEST = [sys.executable, "-m", "pytest", "conformance"]
DOORS = {
    "run": [*OPCONFORM, "run"],
    "jobs": [*OPCONFORM, "run", "--jobs=2"],
    "pytest": PYTEST,
    "xdist": [*PYTEST, "-n1"],
}
CASES = tuple(f"wave/shape=[{n}]/float32/small" for n in (1, 2, 3))
CHECKS = ("forward", "backward")
ARGS = ["--spec=wave.yaml", "--backend=mine.yaml", "--junitxml=own.xml"]
ARGS += [*(f"--case={case}" for case in CASES), *(f"--check={check}" for check in CHECKS)]

KERNELS = """
import os, pathlib, time
gain = float(pathlib.Path("gain.txt").read_text())
def called(check, x):
    with open("calls", "a") as file:
        print(check, file=file)
    if check == "backward" and x.size == 3 and "HANG" in os.environ:
        open("hanging", "w").close()
        time.sleep(600)
    return gain
"""
ADAPTER = """
import os
from opconform.worker.arrays import ArraysAdapter
class Adapter(ArraysAdapter):
    def __init__(self, options):
        super().__init__(options)
        self.versions["driver"] = os.environ.get("DRIVER", "1")
"""


def make_project(folder):
    write(folder / "wave.yaml", WAVE.replace("rate * x", "h.shift + rate * x", 1) + "helpers: h.py")
    write(folder / "h.py", "from shifts import shift")
    write(folder / "shifts.py", "shift = 0")
    write(folder / "gain.txt", "1")
    write(folder / "own.py", ADAPTER)
    write(folder / "known.yaml", "")
    bindings = {
        "forward": f"k.called('forward', x) * {RIGHT['forward']}",
        "backward": "dict(x=k.called('backward', x) * gy * rate * np.cos(rate * x))",
    }
    arrays_backend(folder, {"wave": bindings}, KERNELS, adapter="own.py", known="known.yaml")
    for file in (ROOT / "conformance").glob("*.py"):
        write(folder / "conformance" / file.name, file.read_text())
    write(folder / "pytest.ini", "")
    return folder


def variables(**more):
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("PYTEST_")}
    return inherited | {"PYTHONPATH": os.pathsep.join([".", os.environ.get("PYTHONPATH", ".")]), **more}


def run(project, door, *args, **env):
    return command(*ARGS, *args, cwd=project, program=DOORS[door], env=variables(**env))


def stop(project, door, how):
    """Signals a run while the last case of its second item hangs, and one row of that item is written."""
    process = subprocess.Popen(
        [*DOORS[door], *ARGS], cwd=project, env=variables(HANG="1"), start_new_session=True
    )
    try:
        journal = project / "reports/rows.jsonl"
        assert eventually(lambda: (project / "hanging").exists() or process.poll() is not None)
        assert eventually(lambda: '"finished"' in journal.read_text() and journal.read_text().count("\n") > 5)
    finally:
        os.killpg(process.pid, how)
    return process.wait()


def errors(path):
    return len(ElementTree.parse(path).findall(".//error"))


@pytest.fixture(scope="module")
def green(tmp_path_factory):
    folder = make_project(tmp_path_factory.mktemp("green"))
    assert run(folder, "run").returncode == 0
    assert {path.name for path in (folder / "reports").iterdir()} == {
        "results.json",
        "index.html",
        "matrix.md",
        "junit.xml",
    }
    return folder


@pytest.fixture
def project(green, tmp_path):
    """With the files of a green run."""
    return shutil.copytree(green, tmp_path / "project", ignore=shutil.ignore_patterns("calls"))


@pytest.mark.parametrize("door", DOORS)
def test_a_killed_run_is_partial_and_is_resumed(project, green, door):
    assert stop(project, door, signal.SIGKILL) == -signal.SIGKILL
    out = project / "reports"
    assert written(out)["runs"][0]["partial"] and errors(out / "junit.xml") == 1
    assert "Partial run" in (out / "matrix.md").read_text()
    assert not (project / "own.xml").exists() or errors(project / "own.xml") == 1
    rows = [(row.check, row.status) for row in recovered(out / "results.json").results]
    assert rows[:4] == [("forward", "pass")] * 3 + [("backward", "pass")]
    assert rows[-1] == ("backward", "not_run")

    (project / "calls").unlink()
    done = run(project, door, "--resume")
    assert done.returncode == 0 and "Resumed: 1 of 2 items" in done.stdout, done.output
    assert set((project / "calls").read_text().split()) == {"backward"}
    assert written(out)["results"] == written(green / "reports")["results"]
    assert not written(out)["runs"][0]["partial"] and errors(project / "own.xml") == 0
    assert len(list(out.iterdir())) == 4


def test_sigterm_to_pytest_leaves_nothing_green(project):
    assert stop(project, "pytest", signal.SIGTERM) == 2
    results = written(project / "reports")
    assert results["runs"][0]["partial"] == "interrupted" and results["results"][0]["status"] == "pass"
    assert errors(project / "reports/junit.xml") == errors(project / "own.xml") == 1


@pytest.fixture(scope="module")
def dead(tmp_path_factory):
    folder = make_project(tmp_path_factory.mktemp("dead"))
    stop(folder, "run", signal.SIGKILL)
    return folder


def test_report_reads_a_dead_run_and_never_passes_it(dead, tmp_path):
    out = shutil.copytree(dead / "reports", tmp_path / "reports")
    # As a writer that is killed leaves it.
    with (out / "rows.jsonl").open("a") as journal:
        journal.write('["cut sh')
    done = command("report", "reports/results.json", "--gate", cwd=tmp_path)
    assert done.returncode == 2 and "Partial run" in done.stdout
    assert [row["status"] for row in written(out)["results"]][:4] == ["pass"] * 4
    assert recovered(out) == recovered(out / "rows.jsonl") == load(out / "results.json")
    (out / "rows.jsonl").write_text("{")
    with pytest.raises(InputError, match=r"rows\.jsonl: its first line is damaged"):
        recovered(out)


def resumed(dead, **changes):
    given = {"specs": (dead / "wave.yaml",), "cases": CASES, "checks": CHECKS, "out": dead / "reports"}
    return Output(make_plan(Options((str(dead / "mine.yaml"),), resume=True, **given | changes)))


@pytest.fixture
def inside(dead, monkeypatch):
    monkeypatch.chdir(dead)
    monkeypatch.syspath_prepend(dead)
    yield dead
    sys.modules.pop("shifts", None)


@pytest.mark.parametrize(
    "name", ["wave.yaml", "h.py", "shifts.py", "mine.yaml", "known.yaml", "own.py", "k.py", "gain.txt"]
)
def test_resume_refuses_once_a_file_has_changed(inside, name):
    before = (inside / name).read_text()
    (inside / name).write_text(before + "\n")
    try:
        with pytest.raises(InputError, match=f"--resume: .*/{name} has changed\n.*leave out --resume"):
            resumed(inside)
    finally:
        (inside / name).write_text(before)


def test_resume_refuses_other_options_and_versions(inside, monkeypatch):
    with pytest.raises(InputError, match="--check changed from backward, forward to jvp"):
        resumed(inside, checks=("jvp",))
    assert resumed(inside, must_detect=0.5, strict_known=True)
    monkeypatch.setenv("DRIVER", "2")
    with pytest.raises(InputError, match="mine: driver changed from 1 to 2"):
        resumed(inside)


def test_a_refusal_leaves_the_dead_run_as_it_was(dead):
    before = {path: path.read_bytes() for path in (dead / "reports").iterdir()}
    done = run(dead, "pytest", "--resume", "--seed=1")
    assert done.returncode == 2 and "--seed changed from 0 to 1" in done.output
    assert {path: path.read_bytes() for path in (dead / "reports").iterdir()} == before


@pytest.mark.parametrize("door", ["run", "pytest"])
def test_bad_input_leaves_no_green_file(project, door):
    assert run(project, door, "--tier=smok").returncode == 2
    assert {path.suffix for path in (project / "reports").iterdir()} == {".old"}
    assert not (project / "own.xml").exists()


def test_a_finished_run_is_a_baseline_and_is_never_resumed(project):
    write(project / "gain.txt", "2")
    done = run(project, "run", "--resume", "--baseline=reports/results.json")
    assert done.returncode == 1 and "Resumed: 0 of 2" in done.stdout and "New failures" in done.stdout


def test_a_suites_other_tests_leave_the_report_alone(project, green):
    write(project / "conformance/test_other.py", "def test_other(): pass")
    assert run(project, "pytest", "-k", "test_other").returncode == 0
    assert written(project / "reports") == written(green / "reports")


def test_an_item_that_is_abandoned_is_not_green(project):
    write(project / "h.py", "import pytest\ndef __getattr__(name):\n    pytest.skip('no table')")
    assert run(project, "pytest").returncode == 2


def test_a_full_disk_leaves_no_old_file_beside_a_new_one(project):
    out, results = project / "reports", load(project / "reports/results.json")
    results.results[0].status = "fail"
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    # Room for the results, and not for the page.
    resource.setrlimit(resource.RLIMIT_FSIZE, (10_000, limits[1]))
    try:
        with pytest.raises(InputError, match="cannot write"):
            write_report(results, out)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert [path.name for path in out.iterdir() if path.suffix != ".old"] == ["results.json"]


def test_a_lone_surrogate_in_a_message_is_only_text(project):
    kernels = """
        from opconform.worker.adapter import Unsupported
        def fail(kind):
            raise kind("bad \\udcff byte")
    """
    bindings = {"forward": "k.fail(ValueError), rate", "backward": "k.fail(k.Unsupported), rate"}
    arrays_backend(project, {"wave": bindings}, kernels)
    write(project / "gone.py", "raise ValueError('bad \\udcff byte')")
    write(project / "gone.yaml", "{name: gone, extends: arrays, imports: [gone], bindings: {wave: x * rate}}")
    done = run(project, "xdist", "--backend=gone.yaml")
    assert "INTERNALERROR" not in done.output and "1 failed, 3 skipped" in done.stdout, done.output
    rows = written(project / "reports")["results"]
    assert {row["status"] for row in rows} == {"fail", "unsupported", "unavailable"}
    assert all("bad \udcff byte" in row["message"] for row in rows)
