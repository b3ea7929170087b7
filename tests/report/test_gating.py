"""Merging and comparing results files."""

from dataclasses import replace

import pytest
import typer
from report.sample import results, row, sample

from opconform.cli import gating
from opconform.errors import InputError
from opconform.report.diff import compare
from opconform.report.merge import merge
from opconform.report.text import rerun_command
from opconform.results import BackendInfo, Defect, DeviationInfo, RunInfo, dumps, load

OTHER = "pool/axis=1/float32"
WORSE, ABSORBED = "Failures that got worse", "New failures behind an old known deviation"
SLIGHT, LOST = Defect("value", "x", 3, 100, 9.0, 1e-5), Defect("non_finite", "x", 3, 100)
EXPLAINED = row("known", OTHER, known="old")


def wrong(*defects, status="fail"):
    return row(status, symptom=defects[0].symptom, ratio=defects[0].ratio, defects=list(defects))


@pytest.mark.parametrize(
    ("loser", "winner"),
    [
        (row("unavailable"), row("pass")),
        (row("not_run"), row("pass")),
        (row("unavailable", ""), row("pass")),
        (row("not_run", ""), row("known")),
        (row("unavailable", ""), row("unsupported", "")),
        (row("pass"), row("fail")),
        (row("known"), row("fail")),
        (row("fail"), row("crash")),
        (row("pass", ratio=0.1), row("pass", ratio=0.8)),
    ],
)
def test_which_row_survives_a_merge(loser, winner):
    parts = [results(loser, host="loser"), results(winner, host="winner")]
    for order in (parts, parts[::-1]):
        [kept] = merge(order).results
        assert (kept.key, kept.status, kept.host) == (winner.key, winner.status, "winner")


def test_a_merge_keeps_what_no_machine_ran():
    interrupted = results(row(), row("not_run", ""))
    merged = merge([interrupted, results(row("unavailable", "", "jvp"))])
    assert sorted(r.status for r in merged.results) == ["not_run", "pass", "unavailable"]


def test_a_merged_row_keeps_the_seed_of_its_run():
    first = merge([results(row(), host="h", seed=1), results(row(case=OTHER), host="h", seed=2)])
    merged = merge([results(row(check="jvp"), seed=3), first])
    assert [rerun_command(r, merged)[-8:] for r in merged.results] == ["--seed 3", "--seed 1", "--seed 2"]


def test_a_merge_joins_backends_and_adds_up_deviations():
    def machine(info, matched):
        return results(backends={"a": info}, deviations=[DeviationInfo("a", "d", "bug", "", matched=matched)])

    one, two = (machine(BackendInfo("a", {"a": v}, f"GPU {v}"), 2) for v in "12")
    merged = merge([machine(BackendInfo(unavailable="no GPU"), 0), one, two, two])
    assert merged.backends["a"] == BackendInfo("a", {"a": "1 | 2"}, "GPU 1 | GPU 2")
    assert merged.deviations[0].matched == 4


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ([row()], [row("fail")], ["New failures"]),
        ([row("known")], [row("crash")], ["New failures"]),
        ([row()], [row(), row("fail", OTHER)], ["New failures"]),
        ([row("fail")], [row("crash")], [WORSE]),
        ([row("crash")], [row("fail")], []),
        ([row("fail", ratio=9.0)], [row("fail", symptom="non_finite")], [WORSE]),
        ([row("fail", ratio=9.0)], [row("fail", ratio=100.0)], [WORSE]),
        ([row("fail", ratio=9.0)], [wrong(SLIGHT)], []),
        ([wrong(SLIGHT)], [wrong(LOST)], [WORSE]),
        ([wrong(LOST)], [wrong(SLIGHT)], []),
        ([wrong(LOST)], [wrong(replace(LOST, wrong=100), status="known")], [WORSE]),
        ([wrong(SLIGHT)], [wrong(SLIGHT, replace(SLIGHT, tensor="w"))], [WORSE]),
        ([wrong(SLIGHT)], [wrong(replace(SLIGHT, error=3e-5))], []),
        ([wrong(replace(SLIGHT, error=0.3))], [wrong(replace(SLIGHT, error=2.0))], [WORSE]),
        ([wrong(Defect("changed", "x"))], [wrong(Defect("changed", "x"), SLIGHT)], [WORSE]),
        ([row(), EXPLAINED], [row("known", known="old"), EXPLAINED], [ABSORBED]),
        ([row(), EXPLAINED], [row("known", known="new"), EXPLAINED], ["Newly known"]),
        ([row("fail")], [row()], ["Fixes"]),
        ([row("fail")], [], ["Failures no longer checked"]),
        ([row("known")], [row("unsupported")], ["Failures no longer checked"]),
        ([row("fail", ratio=2.0, symptom="dtype")], [row("fail", ratio=9.0, symptom="dtype")], []),
        ([row()], [row("known")], ["Newly known"]),
        ([row(ratio=0.1)], [row(ratio=0.6)], ["Errors that grew"]),
        ([row("known", ratio=2.0)], [row("known", ratio=9.0)], ["Errors that grew"]),
        ([row(ratio=0.001)], [row(ratio=0.01)], []),
        ([row()], [row(case=OTHER)], []),
        ([row(), row(case=OTHER)], [row()], []),
        ([row()], [], ["Lost coverage"]),
        ([row()], [row("unavailable", "")], ["Lost coverage"]),
        ([row()], [row("unsupported")], ["Lost coverage"]),
        ([row()], [row("inconclusive", OTHER)], ["Lost coverage"]),
        ([row(), row(case=OTHER)], [row(), row("not_run", OTHER)], ["Lost coverage"]),
        ([row(), row(case="pool/float16")], [row()], ["Lost coverage"]),
        ([row(), row(variant="only:w")], [row()], ["Lost coverage"]),
        ([row(layout_reached=True)], [row(layout_reached=False)], ["Lost coverage"]),
    ],
)
def test_what_a_diff_finds(old, new, expected):
    changes = compare(results(*old), results(*new))
    assert [title for title, section in changes.sections.items() for _ in section] == expected
    assert changes.regressed == (expected in (["New failures"], ["Lost coverage"], [WORSE], [ABSORBED]))


def test_an_entry_that_explained_nothing_is_old_too_and_other_data_may_meet_its_fault():
    old, new = results(row(), deviations=[DeviationInfo("a", "old", "bug", "")]), row("known", known="old")
    assert compare(old, results(new)).regressed
    assert not compare(old, results(new, seed=1)).regressed


def test_other_data_may_be_inconclusive():
    old, rows = results(row(), row(case=OTHER)), [row(), row("inconclusive", OTHER)]
    assert compare(old, results(*rows)).regressed
    assert not compare(old, results(*rows, seed=1)).regressed


@pytest.fixture
def files(tmp_path):
    for name, found in {"good": sample(broken=False), "bad": sample(), "empty": results()}.items():
        (tmp_path / name).write_bytes(dumps(found))
    return tmp_path


def exit_code(command, *arguments, **options):
    try:
        command(*arguments, **options)
    except typer.Exit as stop:
        return stop.exit_code
    return 0


def test_diff_exits_1_only_on_a_regression(files, capsys):
    assert exit_code(gating.diff, files / "good", files / "bad") == 1
    assert "pool backward on a: 4 rows" in capsys.readouterr().out
    assert exit_code(gating.diff, files / "bad", files / "good") == 0
    assert "4 fixed" in capsys.readouterr().out


def test_report_gates_only_on_request(files):
    both = [files / "good", files / "bad"]
    assert exit_code(gating.report, both, files / "out") == 0
    assert sum(r.status == "fail" for r in load(files / "out/results.json").results) == 4
    assert exit_code(gating.report, both, files / "out", gate=True) == 1
    assert exit_code(gating.report, [files / "empty"], files / "out", gate=True) == 2


def test_the_gate_needs_every_shard(tmp_path):
    shards = [tmp_path / "1", tmp_path / "2"]
    for path in shards:
        path.write_bytes(dumps(results(row(), runs=[RunInfo(settings={"shard": f"{path.name}/2"})])))
    assert exit_code(gating.report, shards, tmp_path / "out", gate=True) == 0
    assert exit_code(gating.report, shards[1:], tmp_path / "out", gate=True) == 2


@pytest.mark.parametrize(
    ("content", "cause"),
    [(dumps(sample())[:-40], "truncated"), (b'{"format": 2}', "newer"), (b"[]", "not a results file")],
    ids=["truncated", "newer", "other"],
)
def test_a_bad_file_is_named_and_nothing_is_written(files, content, cause):
    (files / "odd").write_bytes(content)
    with pytest.raises(InputError, match=f"odd: .*{cause}"):
        gating.report([files / "good", files / "odd"], files / "out")
    assert not (files / "out").exists()
