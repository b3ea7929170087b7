"""pytest as people type it in a project of their own."""

import sys
from xml.etree import ElementTree

import pytest
from harness import command, write, written


def run(folder, *args, **env):
    return command(*args, cwd=folder, program=[sys.executable, "-m", "pytest"], env=env)


def checked(folder):
    return {(row["op"], row["backend"]) for row in written(folder / "reports")["results"]}


@pytest.fixture
def project(tmp_path):
    command("init", cwd=tmp_path)
    write(tmp_path / "tests" / "test_own.py", "def test_own(): pass")
    return tmp_path


@pytest.mark.parametrize("args", ["", "-n 2 --tier smoke", "conformance tests --seed 2"])
def test_it_runs_the_users_specs_and_reports(project, args):
    done = run(project, *args.split())
    assert done.returncode == 0 and "5 passed" in done.stdout, done.output
    assert {op for op, _ in checked(project)} == {"smooth_abs"} and len(checked(project)) == 1


def test_a_suite_in_a_subfolder_of_testpaths(tmp_path):
    command("init", "ops", cwd=tmp_path)
    write(tmp_path / "pyproject.toml", '[tool.pytest.ini_options]\ntestpaths = ["ops"]')
    assert "4 passed" in run(tmp_path, "-n", 2).stdout and checked(tmp_path)


@pytest.mark.parametrize(
    ("args", "ini"), [("tests", ""), ("--ignore=conformance", ""), ("", "testpaths = tests")]
)
def test_a_suite_that_is_not_collected_is_not_read(project, args, ini):
    write(project / "pytest.ini", f"[pytest]\n{ini}")
    write(project / "specs" / "broken.yaml", "op: [")
    assert "1 passed" in run(project, *args.split()).stdout and not (project / "reports").exists()


def test_two_suites_with_other_specs_are_not_guessed_between(project):
    command("init", "second", cwd=project)
    done = run(project, "--import-mode=importlib")
    assert done.returncode == 2 and "each name backends or specs" in done.output


def test_a_suite_that_is_found_late_says_that_it_has_no_report(project):
    done = run(project, "-n", 1, "-p", "no:opconform")
    assert "4 passed" not in done.stdout and "opconform writes no report" in done.stdout


def test_another_plugin_keeps_its_option(project):
    other = """
        def pytest_addoption(parser):
            parser.getgroup("other").addoption("--spec", action="store_true")

        def pytest_report_header(config):
            return f"theirs: {config.getoption('spec')}"
    """
    write(project / "other.py", other)
    (project / "specs").rename(project / "moved")
    done = run(project, "-p", "other", "conformance", "--spec", "--opconform-spec=moved", "--check=jvp")
    assert "theirs: True" in done.stdout and "1 passed" in done.stdout


def test_junit_has_only_what_the_common_schema_allows(project):
    """That is junit-10.xsd of Jenkins's xUnit plugin, which pytest follows too."""
    totals, outcome = {"name", "tests", "failures", "errors"}, {"type", "message"}
    allowed = {
        "testsuites": totals | {"time"},
        "testsuite": totals | {"time", "skipped"},
        "testcase": {"name", "classname", "time"},
    }
    run(project, "-k", "forward")
    elements = list(ElementTree.parse(project / "reports" / "junit.xml").iter())
    assert {element.tag for element in elements} == {*allowed, "skipped"}
    assert all(set(element.attrib) <= allowed.get(element.tag, outcome) for element in elements)
    assert all(set(element.attrib) >= totals for element in elements if element.tag == "testsuite")
