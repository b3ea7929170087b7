"""What the commands print: what was bound, what is broken, and no doubt that the run cannot have."""

import json
import re
import shlex
import sys

import pytest
from harness import RIGHT, ROOT, WAVE, arrays_backend, but_for_shell, command, write, written
from report.sample import results, row

from opconform.errors import InputError
from opconform.report import markdown, terminal
from opconform.report.diff import compare
from opconform.report.gate import decide
from opconform.report.merge import merge
from opconform.results import RunInfo
from opconform.runner.items import Runner
from opconform.runner.options import Options
from opconform.runner.plan import make_plan
from opconform.runner.record import Record
from opconform.runner.resume import basis_of
from opconform.runner.validation import validate_files

ENTRY = {"kind": "bug", "cause": "A gain.", "match": {"op": "wave"}, "symptom": {"max_ratio": 1e5}}


@pytest.fixture
def project(tmp_path):
    for op in ("wave", "swell", "ripple"):
        write(tmp_path / "specs" / f"{op}.yaml", WAVE.replace("op: wave", f"op: {op}"))
    for file in (ROOT / "conformance").glob("*.py"):
        write(tmp_path / "conformance" / file.name, file.read_text())
    write(tmp_path / "pytest.ini", "")
    return tmp_path


def test_a_backend_with_few_bindings_gets_a_short_matrix(tmp_path):
    backend = arrays_backend(tmp_path, {"tanh": "np.tanh(x)", "exp": "np.exp(x)"})
    done = command("run", "--backend", backend, "--tier", "smoke", "--check", "forward", cwd=tmp_path)
    others = len(written(tmp_path / "reports")["ops"]) - 2
    assert others > 100 and len(done.stdout.splitlines()) < 25
    assert re.findall(r"^(\w+) +[-+]$", done.stdout, re.MULTILINE) == ["tanh", "exp"]
    page = (tmp_path / "reports" / "matrix.md").read_text()
    assert re.findall(r"^\| (\w+) \|", page, re.MULTILINE) == ["op", "tanh", "exp"]
    for text in (done.stdout, page):
        assert f"for want of a binding in mine: {others} ops" in text


@pytest.mark.parametrize("door", [["opconform", "run"], ["pytest", "conformance/"]])
def test_a_failing_run_ends_with_its_faults_and_their_commands(project, door):
    doubled = RIGHT | {"backward": "dict(x=2 * gy * rate * np.cos(rate * x))"}
    arrays_backend(project, {"wave": doubled, "swell": "k.nothing(x, rate)", "ripple": "0 * rate * x"})
    args = "--spec", "specs", "--backend", "mine.yaml", "--tier", "smoke", "--exclude", "r*", "--seed", 4
    done = command(*door, *args, cwd=project, program=[sys.executable, "-m"])
    results = written(project / "reports")
    assert results["ops"].keys() == {"wave", "swell"}
    failing = sum(row["status"] == "fail" for row in results["results"])
    ending = done.stdout.partition(f"2 distinct faults in {failing} failing rows:\n\n")[2]
    raised, wrong, last = ending.split("\n\n", 2)
    assert raised.startswith("swell forward on mine: the kernel raises") and last.startswith("Report: ")
    assert wrong.startswith("wave backward on mine: the gradient of x is wrong")
    assert "likely cause: a constant factor of 2" in wrong
    assert re.search(r"the gradient of x: \d+ of \d+ elements are wrong", wrong)
    worst = re.search(r"worst in the gradient of x .*", wrong)[0]
    again = command(*shlex.split(wrong.rpartition("run again: opconform ")[2]), cwd=project)
    assert again.returncode == 1 and worst in again.stdout


def test_past_ten_faults_each_still_has_its_command():
    rows = [row("fail", f"op{n:02}/float32", message="so") for n in range(13)]
    text = terminal.summary(results(*rows), results(*rows[:-1])).partition("13 distinct faults")[2]
    assert text.count("smallest case") == 10 and text.count("run again: opconform run") == 13
    assert text.index("op12") < text.index("op00")


def test_a_failure_by_nan_has_no_ratio():
    found = results(row("fail", ratio=3.75, symptom="non_finite"))
    assert "3.75" not in terminal.summary(found) + markdown.render(found)


def test_a_change_gives_both_counts_and_the_baseline():
    other = "pool/float16"
    old, new = results(row(), row("fail", other), seed=3), results(row("fail"), row("fail", other))
    for text in (terminal.summary(new, old), markdown.render(new, compare(old, new))):
        assert "the check had 1 fail, 1 pass, and now has 2 fail" in text and "seed 3" in text


def plan_of(project, backend="numpy", **options):
    return make_plan(Options((str(backend),), (project / "specs",), **options))


def test_exclude_is_the_opposite_of_op(project):
    assert set(plan_of(project, excluded=("s*", "ripple")).specs) == {"wave"}
    plan = plan_of(project, ops=("wave", "swell"), excluded=("wave",))
    assert set(plan.specs) == {"swell"}
    assert but_for_shell(plan.notices) == ["--op wave: not run, since --exclude leaves it out"]
    assert basis_of(plan) != basis_of(plan_of(project, ops=("wave", "swell")))
    with pytest.raises(InputError, match=r"--exclude: no spec has an op 'wvae' \(did you mean 'wave'"):
        plan_of(project, excluded=("wvae",))
    with pytest.raises(InputError, match="leaves out every selected op"):
        plan_of(project, excluded=("*",), shard="1/2")
    listed = command("list", "--spec", "specs", "--exclude", "wave", cwd=project).stdout
    assert [line.split()[0] for line in listed.splitlines()] == ["ripple", "swell"]


def test_shards_that_exclude_other_ops_do_not_add_up():
    def shard(number, **options):
        settings = Options(shard=f"{number}/2", **options).settings()
        return results(row(case=f"op{number}/float32"), runs=[RunInfo(settings=settings)])

    assert decide(merge([shard(1, excluded=("a",)), shard(2, excluded=("a",))]))[0] == 0
    assert decide(merge([shard(1, excluded=("a",)), shard(2)]))[0] == 2


@pytest.mark.parametrize(
    ("match", "options", "is_told"),
    [
        ({}, {}, True),
        ({}, {"tier": "smoke"}, False),
        ({}, {"tier": "smoke", "strict_known": True}, True),
        ({}, {"cases": ("wave/float32",)}, False),
        ({"op": ["wave", "swell"]}, {}, False),
        ({"op": "*"}, {"ops": (), "excluded": ("swell",)}, False),
        ({"check": ["forward", "backward"]}, {}, False),
        ({"dtype": ["float32", "float64"]}, {}, False),
    ],
)
def test_only_a_run_of_all_that_an_entry_matches_calls_it_stale(project, match, options, is_told):
    whole = {"op": "wave", "check": "forward", "dtype": "float32"}
    write(project / "known.yaml", json.dumps({"gain": ENTRY | {"match": whole | match}}))
    backend = arrays_backend(project, {"wave": RIGHT["forward"]}, known="known.yaml")
    chosen = {"ops": ("wave",), "checks": ("forward",), "dtypes": ("float32",)}
    plan = plan_of(project, backend, **chosen | options)
    record = Record(plan)
    with Runner(plan) as runner:
        for item in plan.items:
            record.add(runner.run(item))
    found = record.results(plan.items)
    assert found.deviations[0].matched
    assert ("explains none" in terminal.summary(merge([found]))) == is_told


def test_validate_tells_the_kinds_of_file_apart(tmp_path, wave):
    write(tmp_path / "known.yaml", json.dumps({"gain": ENTRY}))
    write(tmp_path / "none.yaml", "")
    write(tmp_path / "calls" / "activation.yaml", "tanh: np.tanh(x)")
    write(tmp_path / "other.yaml", "name: other\nextends: arrays\nbinding_folder: calls\nknown: none.yaml")
    backend = arrays_backend(tmp_path, {"wave": RIGHT}, known="known.yaml")
    done = command("validate", "other.yaml", cwd=tmp_path)
    assert (done.returncode, but_for_shell(done.stdout.splitlines())) == (0, ["Valid: 1 backend."])

    def told(*paths):
        return validate_files([tmp_path / path for path in paths], Options(tier="smoke"))[-1]

    assert told(wave, backend) == "Valid: 1 spec and 1 backend."
    assert told("known.yaml", "calls") == "Valid: 1 bindings file and 1 known-deviations file."
    assert told(ROOT / "tests" / "released" / "results.json") == "Valid: 1 results file."
    assert told(".") == "Valid: 1 spec, 2 backends, 1 bindings file and 2 known-deviations files."


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("name: mine\nextend: arrays", r":2: extend: unknown key \(did you mean 'extends'"),
        ("name: mine\nextends: arrays\nbindings: {tanh: np.tanh(y)}", r":3: bindings\.tanh.*'y'"),
        (json.dumps({"gain": ENTRY | {"kind": "bugg"}}), r":1: gain\.kind: 'bugg'"),
        ("tanh: np.tanh(", r":1: tanh"),
        (WAVE.replace("op: wave", "name: wave"), r":1: name: unknown key"),
    ],
)
def test_validate_finds_each_kinds_own_mistakes(tmp_path, text, problem):
    with pytest.raises(InputError, match=rf"file\.yaml{problem}"):
        validate_files([write(tmp_path / "file.yaml", text)], Options())


def test_a_file_under_the_wrong_option_is_named_for_what_it_is(tmp_path, wave):
    backend = arrays_backend(tmp_path, {"wave": RIGHT})
    with pytest.raises(InputError) as caught:
        make_plan(Options((str(wave),), (backend,)))
    assert list(caught.value.problems) == [
        f"{backend}: this is a backend file, not a spec; give it to --backend",
        f"{wave}: this is a spec, not a backend file; give it to --spec",
    ]
