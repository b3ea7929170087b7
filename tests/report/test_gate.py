"""`report --gate` on the parts of a run exits as the whole run does."""

import json
from itertools import count

import pytest
import typer
from harness import ROOT, WAVE, arrays_backend, write

from opconform.cli import gating
from opconform.cli.run import run

SINE = "np.sin(rate * x)"
# Of two shards, the first has the one op and the second the other.
FIRST, SECOND = "swell", "wave"
BOTH = {FIRST: SINE, SECOND: SINE}
KEYS = "specs", "ops", "checks", "dtypes", "cases"


def code_of(command, *arguments, **options):
    try:
        command(*arguments, **options)
    except typer.Exit as stop:
        return stop.exit_code
    return 0


class Project:
    def __init__(self, folder):
        self.folder, self.numbers = folder, count()
        for op in BOTH:
            write(folder / "specs" / f"{op}.yaml", WAVE.replace("op: wave", f"op: {op}"))

    def backend(self, bindings=BOTH, **keys):
        return str(arrays_backend(self.folder, bindings, **keys))

    def run(self, *backends, **options):
        """The exit code, and the results file."""
        out = self.folder / f"out{next(self.numbers)}"
        options = {"check": ["forward"], "dtype": ["float32"], "tier": "smoke"} | options
        return code_of(run, list(backends), [self.folder / "specs"], out=out, **options), out / "results.json"

    def shards(self, *backends, count=2, **options):
        return [self.run(*backends, shard=f"{i + 1}/{count}", **options)[1] for i in range(count)]

    def gate(self, *files):
        """Also on the merged file, which must gate as its parts do."""
        merged = self.folder / "merged"
        code = code_of(gating.report, list(files), merged, gate=True)
        assert code_of(gating.report, [merged / "results.json"], self.folder / "again", gate=True) == code
        return code


@pytest.fixture
def project(tmp_path):
    return Project(tmp_path)


def edited(file, change):
    data = json.loads(file.read_bytes())
    change(data["runs"][0])
    return write(file.with_name("edited.json"), json.dumps(data))


def as_released(file):
    return edited(file, lambda run: [run.pop(key) for key in ("backends", "notices")])


@pytest.mark.parametrize(
    ("other", "code", "reason"),
    [
        ({"bindings": {SECOND: SINE}}, 0, ""),
        ({"bindings": {SECOND: "x"}}, 1, ""),
        ({"python": "./nowhere"}, 2, "error: other is unavailable: there is no interpreter"),
        ({"dtypes": ["float64"]}, 2, "error: other checked nothing: the backend has no float32"),
    ],
)
def test_shards_gate_as_the_whole_run_exits(project, capsys, other, code, reason):
    backends = project.backend(), project.backend(name="other", **other)
    whole, file = project.run(*backends)
    shards = project.shards(*backends)
    capsys.readouterr()
    assert (whole, project.gate(file), project.gate(*shards)) == (code, code, code)
    assert capsys.readouterr().out.count(reason) >= 4
    assert project.gate(*map(as_released, shards)) == code


def test_each_backend_needs_each_of_its_shards(project, capsys):
    ours, theirs = (project.shards(project.backend(name=name)) for name in ("ours", "theirs"))
    assert project.gate(*ours, *theirs) == 0
    for files in ([*ours, theirs[0]], [ours[1], theirs[0]]):
        assert project.gate(*files) == project.gate(*map(as_released, files)) == 2
    assert "of 2 shards, these results hold only 1 for theirs." in capsys.readouterr().out


def test_shards_of_different_runs_do_not_add_up(project):
    backend = project.backend()
    first, second = project.shards(backend)
    for change in ({"tier": "quick"}, {"seed": 1}, *({"settings": {key: ["x"]}} for key in KEYS)):

        def apply(run, change=change):
            run.update(change | {"settings": run["settings"] | change.get("settings", {})})

        assert project.gate(first, edited(second, apply)) == 2, change
    elsewhere = edited(second, lambda run: run["settings"].update(specs=["/another/checkout/specs"]))
    assert project.gate(first, elsewhere) == 0


def test_a_shard_without_ops_is_still_a_shard(project):
    first, second = project.shards(project.backend(), op=[SECOND])
    assert not json.loads(first.read_bytes())["results"]
    assert project.gate(first, second) == project.gate(as_released(first), as_released(second)) == 0
    assert project.gate(first) == project.gate(second) == 2


def test_only_the_same_work_makes_up_for_a_part_that_failed(project):
    absent = project.backend(python="./nowhere")
    lost = project.run(absent, shard="2/2")[1]
    backend = project.backend()
    first, second = project.shards(backend)
    cut = edited(second, lambda run: run.update(partial="interrupted"))
    assert project.gate(first, lost) == project.gate(first, cut) == 2
    assert project.gate(first, lost, second) == project.gate(first, cut, second) == 0
    assert project.gate(first, lost, project.run(backend, dtype=["float64"])[1]) == 2


@pytest.mark.parametrize(("binding", "code"), [(SINE, 1), ("1.001 * " + SINE, 0)])
def test_strict_known_counts_over_all_shards(project, binding, code):
    entry = {"kind": "bug", "cause": "A gain.", "match": {"op": list(BOTH)}, "symptom": {"max_ratio": 1e5}}
    write(project.folder / "known.yaml", json.dumps({"gain": entry}))
    backend = project.backend(BOTH | {SECOND: binding}, known="known.yaml")
    assert project.run(backend, strict_known=True)[0] == code
    assert project.gate(*project.shards(backend, strict_known=True)) == code


def test_require_backends_reaches_the_gate(project, monkeypatch):
    monkeypatch.setenv("OPCONFORM_ENVS", str(project.folder / "none"))
    bindings = f"numpy: {SINE}\n  chainer: F.sin(rate * x)"
    write(project.folder / "specs" / "wave.yaml", WAVE.replace("torch: torch.sin(rate * x)", bindings))
    for is_required, expected in ((False, 0), (True, 2)):
        code, file = project.run(op=["wave"], require_backends=is_required)
        assert code == project.gate(file) == expected
    assert project.gate(as_released(file)) == 0


def test_results_of_the_release_gate(project):
    assert project.gate(ROOT / "tests" / "released" / "results.json") == 0
