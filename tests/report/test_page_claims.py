"""What index.html claims of a run is so."""

from dataclasses import replace

import pytest
from playwright.sync_api import expect
from report.pages import cell, facts, move, ops, settled
from report.sample import results, row, sample

from opconform.cases.regimes import REGIMES
from opconform.checks import Symptom
from opconform.report import meanings, resolution, write
from opconform.results import BindingInfo, Detail, DeviationInfo, Element, OpInfo, Role, RunInfo, load
from opconform.worker.layouts import AS_EXAMPLE, LAYOUTS

HALF = "pool/float16"
STALE = [DeviationInfo("a", "old", "bug", "", matched=1)]


def run_with(**fields):
    return {"runs": [RunInfo(**{"backends": {"a": Role()}} | fields)]}


@pytest.mark.parametrize(
    ("new", "old", "headline", "mark"),
    [
        (results(row()), results(row()), "No failure in 1 op on 1 backend", "pass"),
        (
            results(row()),
            results(row(), row(case=HALF)),
            "No failure, but coverage was lost in 1 row",
            "fail",
        ),
        (
            results(row("known", ratio=900.0)),
            results(row("known", ratio=2.0)),
            "No unexplained failure, but 1 row got worse",
            "fail",
        ),
        (
            results(row()),
            results(row(), row("fail", HALF)),
            "No failure, but 1 row that failed in the baseline went unchecked",
            "not_run",
        ),
        (
            results(row(), row("spec_error", HALF)),
            None,
            "No failure, but the spec is at fault in 1 op",
            "spec_error",
        ),
        (
            results(row(), **run_with(settings={"shard": "1/2"})),
            None,
            "No failure in a partial run of 1 op on 1 backend",
            "not_run",
        ),
    ],
)
def test_the_headline_is_green_only_if_nothing_was_lost(show, new, old, headline, mark):
    page = show(new, old)
    expect(page.locator("h1")).to_contain_text(headline)
    expect(page.locator(f"h1 .mark.{mark}")).to_be_visible()


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        (run_with(settings={"must_detect": 0.01}), "an error of 1% would pass in 1 check"),
        (run_with(settings={"strict_known": True}) | {"deviations": STALE}, "no longer explains"),
        (
            run_with(backends={"a": Role(), "gpu": Role("named", "no driver")}),
            "gpu is unavailable: no driver",
        ),
    ],
)
def test_a_run_that_the_gate_fails_is_not_green(show, fields, reason):
    page = show(results(row(resolution=0.05), **fields))
    expect(page.locator("h1")).to_contain_text("No failure, but the run does not pass")
    expect(page.locator("h1 .mark.pass")).to_have_count(0)
    expect(page.locator(".reasons")).to_contain_text(reason)


def test_changes_name_the_baseline_and_count_both_sides(show, tmp_path):
    cases = [f"pool/n={n}/float32" for n in range(5)]
    gone = row("fail", "tanh/float32")
    old = results(*map(row, ["fail"] * 2 + ["pass"] * 3, cases), gone, seed=3)
    write(old, tmp_path / "main")
    new = results(*map(row, ["fail"] * 4 + ["pass"], cases), row(case="tanh/float64"))
    page = show(new, load(tmp_path / "main" / "results.json"), "view=changes")
    expect(page.locator(".baseline")).to_contain_text(f"{tmp_path}/main/results.json (tier quick, seed 3)")
    expect(page.locator("h2")).to_have_text(["New failures", "Failures no longer checked"])
    failures, vanished = page.locator(".changes tbody tr").all()
    expect(failures.locator("td")).to_contain_text(["2", "2 fail, 3 pass", "4 fail, 1 pass"])
    expect(vanished).to_contain_text("tanh/float32was fail, now not made")
    vanished.get_by_role("link").click()
    expect(page.locator(".empty")).to_have_text("This run has no row for tanh/float32.")
    expect(page.locator(".row[open]")).to_have_count(0)


def test_no_filter_changes_the_verdict(show):
    page = show(sample())
    verdict = page.locator(".verdict").inner_text()
    page.get_by_label("Search").fill("zebra")
    expect(page.get_by_role("status")).to_contain_text("No match")
    expect(page.locator(".fault, .matrix")).to_have_count(0)
    assert page.locator(".verdict").inner_text() == verdict
    for view in ("q=elu", "backend=b", "dtype=float16", "status=pass"):
        assert move(page, view).locator(".verdict").inner_text() == verdict
    assert "2 faults" in verdict


def test_a_search_finds_what_was_meant(show):
    raised = {"message": "ValueError: needs Contiguous rows, in float16", "traceback": "in squash"}
    found = results(
        row(case="elu/float16"),
        row(case="gelu/bfloat16"),
        row(case="mixed/float32/w:float16"),
        row(case="pool/float32", check="backward"),
        row(case="scan/axis=10/float32", check="double_backward"),
        row("fail", "roll/shift_axis=1/float32", cause="low-precision accumulator"),
        row("fail", "cat/float32/in:stepped/large", **raised),
        ops={"pool": OpInfo(params={"axis": [1, 0]}), "scan": OpInfo(params={"axis": [1, 10]})},
    )
    page = show(found)
    searches = {
        "float16": ["elu", "mixed"],
        "bfloat16": ["gelu"],
        "elu": ["elu"],
        "backward": ["pool"],
        "axis=1": ["pool"],
        "axis": ["pool", "roll", "scan"],
        "contiguous": ["cat"],
        "squash": ["cat"],
        "rows, in float16": ["cat"],
        "accumulator float32": ["roll"],
        "accumulator float64": [],
        "normal axis=10": ["scan"],
        "large": ["cat"],
        "([": [],
    }
    for query, names in searches.items():
        page.get_by_label("Search").fill(query)
        assert sorted(ops(settled(page)).all_inner_texts()) == names, query


@pytest.mark.parametrize("symptom", ["non_finite", "dtype", "changed"])
def test_a_failure_that_no_ratio_measures_shows_none(show, symptom):
    page = show(results(row("fail", ratio=0.375, symptom=symptom)), view="op=pool&on=a")
    assert "Error / tolerance" not in facts(page.locator(".row[open]"))
    for view in ("op=pool&on=a", "op=pool", ""):
        assert "0.375" not in move(page, view).locator("main").inner_text()


def test_a_derivative_is_named_as_one(show):
    def wrong(check, tensor, **fields):
        detail = Detail(tensor, [2], 1, [Element([0], 1.0, 2.0, 1e-6)], ["60"])
        return row("fail", check=check, symptom="value", detail=detail, **fields)

    names = {
        "the gradient of x": wrong("backward", "x", backend="a"),
        "the second-order gradient of gy": wrong("double_backward", "gy", backend="b"),
        "the tangent of y": wrong("jvp", "y", backend="c"),
        "y": wrong("backward", "y", backend="d", inner=True),
    }
    page = show(results(*names.values()))
    expect(page.locator(".fault h3")).to_contain_text([f": {name} is wrong" for name in names])
    for name, each in names.items():
        heading = move(page, f"op=pool&on={each.backend}").locator(".body h3").inner_text()
        assert heading.lower().startswith(f"{name}, of shape [2]")


def test_a_case_is_shown_whole(show):
    case = "conv/stride=2/float16/w:float32/in:stepped/gy:broadcast/pm30@x"
    found = results(
        row("fail", case, "backward"),
        ops={"conv": OpInfo(params={"stride": [1, 2], "bias": [True, False]})},
        shapes={case: {"x": [2, 7], "w": [3]}},
    )
    about = show(found, view="op=conv&on=a").locator(".about")
    expect(about.locator(".chip")).to_have_text(["stride=2", "bias=true", "x [2, 7]", "w [3] float32"])
    told = facts(about)
    assert told["Values"].startswith("pm30: exactly ±30, in the data inputs. Only x has them")
    assert told["Layout"].startswith("stepped: every second element")
    assert told["Layout of gy"] == "broadcast: a stride of zero on the first axis"


def test_every_regime_and_layout_has_words():
    assert meanings.REGIMES.keys() == REGIMES.keys()
    assert meanings.LAYOUTS.keys() == {*LAYOUTS, AS_EXAMPLE}


def test_many_failing_rows_are_a_few_faults(show):
    def made(n, dtype, layout, check):
        each = row(case=f"pool/n={n}/{dtype}{layout}", check=check, elements=1000 - n)
        if layout:
            return replace(
                each, status="fail", symptom=Symptom.EXCEPTION, message="ValueError: strides (at k.py:3)"
            )
        wrong = {
            "status": "fail",
            "symptom": Symptom.VALUE,
            "cause": "a constant factor of 2",
            "tensors": ["y"],
        }
        return replace(each, **wrong) if dtype == "float16" else each

    kinds = [(d, layout) for d in ("float32", "float16") for layout in ("", "/in:fortran")]
    rows = [made(n, *kind, check) for n in range(200) for kind in kinds for check in ("forward", "backward")]
    page = show(results(*rows))
    expect(page.locator("h1")).to_contain_text("2 faults")
    raised, scaled = page.locator(".fault").all()
    assert facts(raised)["Only when"] == "strided (in:fortran)"
    assert {name: text.strip() for name, text in facts(scaled).items()} == {
        "Fails in": "400 rows: 200 forward, 200 backward",
        "Only when": "float16",
        "Likely cause": "a constant factor of 2",
        "Smallest case": "pool/n=199/float16",
    }
    scaled.get_by_role("link", name="200 forward").click()
    expect(page.locator(".cases h2")).to_contain_text("200 rows in which y is wrong")
    expect(page.locator(".row[open] summary code")).to_have_text("pool/n=199/float16")


def test_a_pass_says_how_much_it_proves(show):
    found = results(
        row(resolution=2e-7),
        row(case="pool/n=2/float32", resolution=0.5),
        row(check="backward", resolution=3e-6),
        row(case=HALF, resolution=0.0102),
        row("inconclusive", HALF, "backward", message="a result of all zeros would have passed too"),
        row("unsupported", "pool/bfloat16", message="the backend has no bfloat16"),
        row("known", "tanh/float16", resolution=1e-5),
        **run_with(settings={"checks": ["forward", "backward"]}),
    )
    page = show(found)
    expect(cell(page, "pool", "a").locator(".caught")).to_have_text("1.02%")
    expect(cell(page, "tanh", "a").locator(".caught")).to_have_count(0)
    lines = [line.locator("td").all_inner_texts() for line in page.locator(".resolution tbody tr").all()]
    assert lines == [
        ["float32", "1.6e-06", "3e-06 in pool backward on a", ""],
        ["float16", "1.02%", "1.02% in pool forward on a", "1 inconclusive"],
        ["bfloat16", "no pass", "", "1 unsupported"],
    ]
    assert resolution.by_dtype(found)["float32"].startswith(f"{lines[0][1]} in the median")
    expect(page.locator(".resolution")).to_contain_text("narrowed by --check forward, backward")

    expect(cell(move(page, "dtype=float32"), "pool", "a").locator(".caught")).to_have_text("3e-06")
    move(page, "op=pool&on=a")
    expect(page.locator(".resolution td")).to_have_text(
        ["forward", "✓ 2e-07", "✓ 1.02%", "–", "backward", "✓ 3e-06", "?", ""]
    )
    expect(page.locator(".unchecked li")).to_contain_text(["the backend has no bfloat16", "all zeros"])


def test_ops_without_a_binding_take_one_line(show):
    binds = {"a": ["op0", "op1"], "b": ["op1", "op2"]}
    names = [f"op{n}" for n in range(30)]
    rows = [
        row(case=f"{op}/float32", backend=b) if op in own else row("unsupported", "", backend=b, op=op)
        for b, own in binds.items()
        for op in names
    ]
    infos = {op: OpInfo(bindings=[BindingInfo(b, "", "") for b in binds if op in binds[b]]) for op in names}
    page = show(results(*rows, ops=infos))
    expect(ops(page)).to_have_text(["op0", "op1", "op2"])
    expect(page.locator(".unbound summary")).to_contain_text("binding in a or b: 27 ops")
    expect(ops(move(page, "backend=b"))).to_have_text(["op1", "op2"])
    page.locator(".unbound summary").click()
    page.locator(".unbound").get_by_role("link", name="op0").click()
    expect(page.locator("h1")).to_have_text("op0")


def test_only_a_whole_run_says_that_an_entry_explains_nothing(show):
    entries = [*STALE, replace(STALE[0], id="unseen", narrowed=True)]
    page = show(results(row(), deviations=entries), view="view=known")
    expect(page.locator("tbody tr", has_text="explains nothing").get_by_role("link")).to_have_text(["old"])


def test_coverage_names_each_op_as_its_list_does(show):
    found = results(row(op="floor", case="floor/float32"), row("fail", op="ceil", case="ceil/float32"))
    for op in ("floor", "ceil"):
        found.ops[op] = replace(found.ops.get(op) or OpInfo(), names={"onnx": [op.title()]})
    page = show(found, view="view=coverage")
    expect(page.locator("section.coverage h2")).to_have_text(["ONNX"])
    expect(page.locator("details[open]")).to_contain_text("1 fail")
    page.get_by_role("link", name="Ceil (ceil)").click()
    expect(page.locator("section.coverage")).to_have_count(0)
    assert "op=ceil" in page.url
