"""`opconform run` and `pytest conformance/`, as real processes."""

import os
import re
import shlex
import shutil
import socket
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import execnet
import pytest
from harness import RIGHT, ROOT, WAVE, arrays_backend, command, eventually, write, written

PYTEST = [sys.executable, "-m", "pytest"]


@pytest.fixture
def project(tmp_path):
    """Two ops, a right backend, and one whose JVP is wrong."""
    for op in ("wave", "ripple"):
        write(tmp_path / "specs" / f"{op}.yaml", WAVE.replace("op: wave", f"op: {op}"))
    arrays_backend(tmp_path, {"wave": RIGHT, "ripple": RIGHT}, name="right")
    arrays_backend(tmp_path, {"wave": RIGHT | {"jvp": "rate * tangents['x']"}}, name="wrong")
    for file in (ROOT / "conformance").glob("*.py"):
        write(tmp_path / "conformance" / file.name, file.read_text())
    write(tmp_path / "pytest.ini", "")
    return tmp_path


BOTH = "--spec", "specs", "--backend", "right.yaml", "--backend", "wrong.yaml"


def suite(project, *args, env=None):
    return command("conformance/", *args, cwd=project, program=PYTEST, env=env)


def test_every_way_to_run_gives_the_same_rows(project):
    ways = {
        "serial": lambda out: command("run", *BOTH, "--out", out, cwd=project),
        "jobs": lambda out: command("run", *BOTH, "--jobs", 2, "--out", out, cwd=project),
        "pytest": lambda out: suite(project, *BOTH, "--out", out),
        "xdist": lambda out: suite(project, *BOTH, "-n", 2, "--out", out),
    }
    for out, run in ways.items():
        assert run(out).returncode == 1
        assert written(project / out)["results"] == written(project / "serial")["results"]
        assert not written(project / out)["runs"][0]["partial"]
        assert all((project / out / name).stat().st_size for name in ("index.html", "matrix.md", "junit.xml"))
    for index in (1, 2, 3):
        done = command("run", *BOTH, "--shard", f"{index}/3", "--out", index, cwd=project)
        assert done.returncode == any(
            row["status"] == "fail" for row in written(project / str(index))["results"]
        )
    command("report", *(f"{index}/results.json" for index in (1, 2, 3)), "--out", "merged", cwd=project)

    def verdicts(out):
        fields = "op", "backend", "check", "variant", "case", "status"
        return sorted([row[field] for field in fields] for row in written(project / out)["results"])

    assert verdicts("merged") == verdicts("serial")


def test_remote_workers_send_rows_over_their_channel(project, tmp_path_factory):
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        address = "127.0.0.1:%d" % probe.getsockname()[1]  # noqa: UP031
    remote = tmp_path_factory.mktemp("remote")
    # The other machine has a checkout and a cache of its own.
    shutil.copytree(project, remote, dirs_exist_ok=True)
    script, log = Path(execnet.__file__).parent / "script" / "socketserver.py", project / "server.log"
    with log.open("w") as output:
        env = os.environ | {"OPCONFORM_CACHE": str(remote / "cache")}
        server = subprocess.Popen([sys.executable, "-u", script, address], cwd=remote, env=env, stdout=output)
    try:
        assert eventually(lambda: "Accept" in log.read_text())
        args = ["--spec=specs", "--backend=right.yaml", "--backend=wrong.yaml"]
        args += ["-d", "--tx", f"socket={address}//chdir={remote}"]
        done = command(*args, cwd=project, program=PYTEST, env={"OPCONFORM_CACHE": "unused"})
    finally:
        server.kill()
        server.wait()
    assert done.returncode == 1, done.output
    assert {row["status"] for row in written(project / "reports")["results"]} == {
        "pass",
        "fail",
        "unsupported",
    }
    assert (remote / "cache" / "oracle").is_dir() and not (project / "unused").exists()
    assert not list(remote.rglob("results.json"))


def test_a_failure_shows_its_numbers_and_a_command_that_repeats_it(project):
    done = suite(project, *BOTH, "--seed", 7, "--junitxml", "own.xml")
    assert "1 failed, 11 passed, 4 skipped" in done.stdout
    assert len(ElementTree.parse(project / "own.xml").findall(".//testcase")) == 16
    worst = re.search(r"worst .*at index \[.*\]: expected .*, actual .*, tolerance .*", done.stdout)[0]
    again = command(*shlex.split(re.search(r"run again: opconform (.*)", done.stdout)[1]), cwd=project)
    assert again.returncode == 1 and worst in again.stdout
    assert len({row["case"] for row in written(project / "reports")["results"]}) == 1


def test_selecting_with_pytest_marks_the_results_as_partial(project):
    def outcome(*args):
        done, results = suite(project, *BOTH, *args), written(project / "reports")
        assert results["runs"][0]["partial"]
        return done.returncode, {
            (row["op"], row["backend"], row["check"]): row["status"] for row in results["results"]
        }

    code, rows = outcome("-k", "right and forward")
    assert code == 0 and set(rows) == {("wave", "right", "forward"), ("ripple", "right", "forward")}
    code, rows = outcome("-x", "--backend", "numpy")
    assert code == 1 and rows["wave", "numpy", "forward"] == "not_run"
    code, rows = outcome("--lf")
    assert code == 1 and set(rows) == {("wave", "wrong", "jvp")}


@pytest.mark.parametrize("door", ["run", "pytest"])
@pytest.mark.parametrize(
    ("args", "message"),
    [
        ("--backend right.yaml --op wvae", "did you mean 'wave'"),
        ("--backend right.yaml --dtype float16", "right checked nothing"),
        ("--backend right.yaml --backend gone.yaml", "Remedy: put 'nowhere' beside"),
    ],
)
def test_what_checks_nothing_exits_2(project, door, args, message):
    write(project / "gone.yaml", "{name: gone, extends: arrays, imports: [nowhere], bindings: {wave: x}}")
    args = "--spec", "specs", *args.split()
    done = suite(project, *args) if door == "pytest" else command("run", *args, cwd=project)
    assert done.returncode == 2 and message in done.output


def test_an_unavailable_default_backend_is_a_line_unless_required(tmp_path):
    spec = write(tmp_path / "s.yaml", WAVE.replace("torch: torch.sin", "chainer: F.sin(x)\n  numpy: np.sin"))
    args, env = ("run", "--spec", spec, "--check", "forward"), {"OPCONFORM_ENVS": str(tmp_path / "none")}
    done = command(*args, cwd=tmp_path, env=env)
    assert done.returncode == 0 and "opconform env create chainer" in done.stdout
    assert not (tmp_path / "none").exists()
    required = command(*args, "--require-backends", cwd=tmp_path, env=env)
    assert required.returncode == 2 and "error: chainer is unavailable" in required.stdout
    assert "error: cupy" not in required.stdout


def test_the_harness_imports_no_framework(project):
    done = command(
        "run", "--spec", "specs", "--backend", "right.yaml", cwd=project, env={"PYTHONPROFILEIMPORTTIME": "1"}
    )
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "numpy" in imported and not imported & {"torch", "tensorflow", "jax", "keras"}


def test_installing_changes_no_other_suite(tmp_path):
    assert "--call-timeout" not in command("--help", cwd=tmp_path, program=PYTEST).stdout


def test_the_tutorial_runs_as_written(tmp_path):
    blocks = re.findall(
        r"(?:`([\w./-]+)`:\n\n)?```(\w+)\n(.*?)```", (ROOT / "docs/tutorial.md").read_text(), re.S
    )
    codes = []
    for name, language, text in blocks:
        if name:
            write(tmp_path / name, text)
        elif language == "sh":
            codes += [command(*shlex.split(line)[1:], cwd=tmp_path).returncode for line in text.splitlines()]
    assert codes == [0, 0, 1, 0]


@pytest.mark.parametrize("door", ["run", "pytest"])
def test_must_detect_fails_a_run_that_is_not_sharp_enough(project, door):
    def run(share):
        flags = "--spec=specs/wave.yaml", "--backend=right.yaml", "--check=forward", "--tier=smoke"
        flags += (f"--must-detect={share}",)
        return command("run", *flags, cwd=project) if door == "run" else suite(project, *flags)

    assert run("2%").returncode == 0
    assert written(project / "reports")["runs"][0]["settings"]["must_detect"] == 0.02
    missed = run(1e-10)
    assert missed.returncode == 1 and "wave forward on right, float32: catches" in missed.output
    assert "float64: catches" not in missed.output
    refused = run(0)
    assert refused.returncode == 2 and "--must-detect 0: expected a number above 0" in refused.output
