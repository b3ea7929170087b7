"""What `./dev` runs, on a PATH of stand-ins that log their arguments."""

import shutil

import pytest
from harness import ROOT, command, write


@pytest.fixture
def dev(tmp_path):
    shutil.copy(ROOT / "dev", tmp_path)
    for name in ("pyproject.toml", ".venv/installed.toml", "constraints.txt", ".venv/constraints.txt"):
        write(tmp_path / name, "")
    (tmp_path / "bin").mkdir()
    for name in ("bash", "cmp", "dirname", "env", "true"):
        (tmp_path / "bin" / name).symlink_to(shutil.which(name))

    def run(*args, env=(), **bodies):
        """The exit code and the commands. Of the tests' programs, Chromium and the compiler are missing."""
        present = dict.fromkeys(["clang", "node", "npm", "git", "ps", "apt-get", "opconform", "pytest"], "")
        for name, body in (present | {"id": "echo 0"} | bodies).items():
            write(tmp_path / "bin" / name, f'#!/bin/sh\necho {name} "$@" >> log\n{body}').chmod(0o755)
        unset = dict.fromkeys(["CI", "OPCONFORM_CHROMIUM", "OPCONFORM_NO_INSTALL"], "")
        variables = unset | {"PATH": str(tmp_path / "bin")} | dict(env)
        done = command(*args, cwd=tmp_path, program=[tmp_path / "dev"], env=variables)
        return done.returncode, (tmp_path / "log").read_text().splitlines()

    return run


@pytest.mark.parametrize(
    ("machine", "tried"),
    [
        ({}, ["fonts-dejavu-core", "g++"]),
        ({"id": "echo 1000", "sudo": '[ "$1" = -n ] && shift && "$@"'}, ["fonts-dejavu-core", "g++"]),
        ({"apt-get": "exit 100"}, ["fonts-dejavu-core", "g++"]),
        ({"env": {"OPCONFORM_CHROMIUM": "mine"}}, ["g++"]),
        ({"id": "echo 1000", "sudo": "exit 1"}, []),
        ({"id": "echo 1000"}, []),
        ({"env": {"OPCONFORM_NO_INSTALL": "1"}}, []),
    ],
)
def test_missing_programs_are_installed_where_allowed_and_the_tests_run_regardless(dev, machine, tried):
    code, log = dev("test", **machine)
    assert [line.split()[-1] for line in log if line.startswith("apt-get -qq -y install")] == tried
    assert code == 0 and log[-1].startswith("pytest")


@pytest.mark.parametrize(("ci", "expected"), [("", 0), ("true", 1)])
def test_only_ci_stops_at_a_backend_that_cannot_be_built(dev, ci, expected):
    code, log = dev("matrix", env={"CI": ci}, opconform="exit 2")
    assert code == expected and log[-1].startswith("pytest") == (not ci)


def test_nnabla_falls_back_to_a_python_from_conda_forge(dev):
    finds_python = 'case "$3 $PATH" in *python3.10*) ;; nnabla*) exit 2 ;; esac'
    code, log = dev("matrix", "--tier", "quick", env={"CI": "true"}, opconform=finds_python, micromamba="")
    assert code == 0 and log[1].endswith("-c conda-forge python=3.10")
    assert log[-1].endswith("--tier smoke --tier quick")
