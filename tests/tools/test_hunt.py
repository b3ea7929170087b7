"""Searches end at a count of cases or at their find, so that a slow machine finds the same."""

import shlex

import pytest

from opconform.runner.items import Runner
from opconform.runner.options import Options
from opconform.runner.plan import make_plan
from opconform.tools.hunt import search
from opconform.tools.hunt.attempts import TimeIsUp

SPEC = {
    "op": "softsign",
    "params": {"shape": [[3, 5], [7]], "k": [1, 2]},
    "inputs": {"x": {"shape": "shape"}},
    "reference": "k * x / (1 + np.abs(x))",
    "dtypes": ["float64", "float32"],
}
RIGHT = "k * x / (1 + abs(x))"


@pytest.fixture
def files(write):
    def both(binding, **keys):
        backend = write("b.yaml", name="b", extends="arrays", bindings={"softsign": binding}, **keys)
        return str(backend), write("s.yaml", **SPEC)

    return both


def hunt(backend, spec, finds=1, cases=2000):
    plan = make_plan(Options((backend,), (spec,)))
    with Runner(plan) as runner:
        one = search.prepare(runner, plan.specs["softsign"])
        visit = one.visit

        def limited(point):
            if len(one.finds) >= finds or one.cases >= cases:
                raise TimeIsUp
            visit(point)

        one.visit = limited
        one.run(600)
    return one


def test_two_faults_off_the_grid_are_found_and_shrunk(files):
    code = f"y = np.where((x > 5.3) & (x < 5.4), 0, {RIGHT})\ny[..., -1] += x.shape[-1] == 37\nreturn y"
    backend, spec = files(code)
    band, size = sorted(
        (find.point.case for find in hunt(backend, spec, 2).finds.values()), key=lambda c: c.settings["shape"]
    )
    assert band.settings.keys() == {"shape", "x"} and band.settings["shape"] == [1]
    assert 5.3 < band.settings["x"][0] < 5.4
    assert size.id == "softsign/shape=[37],x=0.0/float32"


@pytest.mark.parametrize(
    ("binding", "case"),
    [
        (RIGHT.replace("k", "min(k, 3)"), "softsign/k="),
        (
            {"forward": RIGHT, "backward": "{'x': k * gy.ravel('K').reshape(x.shape) / (1 + abs(x)) ** 2}"},
            "/float32/gy:",
        ),
    ],
)
def test_params_and_layouts_are_searched(files, binding, case):
    (find,) = hunt(*files(binding)).finds.values()
    assert case in find.row.case and find.point.elements <= 4


def test_a_correct_kernel_gives_no_find(files):
    one = hunt(*files({"forward": RIGHT, "backward": "{'x': k * gy / (1 + abs(x)) ** 2}"}), cases=80)
    assert not one.finds and one.attempts.statuses["pass"] > 140


def test_a_known_deviation_is_not_new_under_literal_values(files, write):
    entry = {"kind": "bug", "cause": "c", "symptom": {"non_finite": True}}
    hard = ["large", "huge", "offset64", "offset1e3", "offset1e4", "pm100", "pm1e3", "pm1e9", "spread", "inf"]
    write("known.yaml", overflow=entry | {"match": {"op": "softsign", "regime": hard}})
    one = hunt(*files(f"np.where(x > 50, np.nan, {RIGHT})", known="known.yaml"), cases=60)
    assert not one.finds and one.attempts.statuses["known"] > 5


def test_a_crash_is_a_find_whose_command_reruns(files, opconform, tmp_path):
    backend, spec = files(f"os.abort() if x.size > 2 else {RIGHT}", imports=["os"])
    done = opconform("hunt", "--backend", backend, "--spec", spec, "--seconds", 4, "--seed", 3)
    assert done.returncode == 1 and "crash: forward" in done.stdout
    assert {path.name for path in tmp_path.iterdir()} == {"b.yaml", "s.yaml"}
    rerun = shlex.split(done.stdout.partition("rerun: ")[2].splitlines()[0])
    assert opconform(*rerun[1:]).returncode == 1


@pytest.mark.parametrize("flags", [["--seconds", "0"], ["--check", "invalid"], ["--dtype", "bfloat16"]])
def test_a_hunt_that_can_check_nothing_exits_2(files, opconform, flags):
    backend, spec = files(RIGHT)
    done = opconform("hunt", "--backend", backend, "--spec", spec, *flags)
    assert done.returncode == 2 and done.stderr.startswith("error: ")
