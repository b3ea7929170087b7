import io
import json
import shlex
import sys
from dataclasses import replace
from xml.etree import ElementTree

import pytest
from markdown_it import MarkdownIt
from report.sample import HOSTILE, hostile, results, row, sample

from opconform.checks import CHECKS
from opconform.errors import InputError
from opconform.report import junit, markdown, terminal, write
from opconform.report.diff import compare
from opconform.report.text import describe, rerun_command
from opconform.results import STATUSES, DeviationInfo, RunInfo, load


def test_a_failure_gives_both_values_and_a_command():
    found = sample()
    failure = next(r for r in found.results if r.status == "fail")
    text = describe(failure, found)
    assert "index [1, 2]: expected 0.25, actual 0.75, tolerance 1e-06" in text
    assert "the stride is ignored" in text
    assert shlex.split(rerun_command(failure, found)) == [
        *("opconform", "run", "--backend", "my kernels/a's.yaml", "--spec", "specs/pool.yaml"),
        *("--case", "pool/stride=[2,1]/float64", "--check", "backward", "--seed", "7", "--call-timeout", "5"),
    ]


def test_a_failure_of_the_whole_tensor_is_told_in_words():
    message = "y: all values are 3.1% too large"
    found = results(row("fail", ratio=3.1, symptom="value", rule="gain", message=message))
    for text in (terminal.summary(found), markdown.render(found), junit.render(found).decode()):
        assert message in text and "worst in" not in text


def test_a_row_without_a_case_is_run_again_by_its_op():
    assert (
        rerun_command(row("not_run", ""), results()) == "opconform run --backend a --op pool --check forward"
    )


def test_the_summary_has_the_matrix_and_then_the_faults():
    text = terminal.summary(sample(), sample(broken=False))
    assert "gpu is unavailable: no driver; install one" in text
    assert "4 new failures" in text
    above, _, below = text.partition("\n\n2 distinct faults in 5 failing rows:")
    assert [line.split() for line in above.splitlines()[-3:]] == [
        ["elu", "~", "-"],
        ["tanh", "!", "k?*"],
        ["pool", "+X", "++", "u"],
    ]
    assert "the worker died" in below and "the worker died" not in above


def test_the_summary_warns_of_what_the_matrix_hides():
    found = results(
        row("spec_error", message="no such axis"),
        row("spec_error", backend="b", message="no such axis"),
        runs=[RunInfo(partial="interrupted", settings={"shard": "2/3"})],
        deviations=[DeviationInfo("a", "stale", "bug", "", matched=3), DeviationInfo("a", "idle", "bug", "")],
    )
    text = terminal.summary(found)
    assert text.count("no such axis") == 1
    for warning in ("interrupted", "of 3 shards", "Nothing was checked"):
        assert warning in text
    # The rows that it explains may be among those that are missing.
    assert "stale" not in text
    whole = terminal.summary(replace(found, runs=[]))
    assert "stale of a matches 3 rows" in whole and "idle" not in whole


def test_the_summary_is_safe_for_an_ascii_terminal(monkeypatch):
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(io.BytesIO(), "ascii"))
    text = terminal.summary(hostile(), results())
    assert text.isascii()
    assert text.replace("\n", "").isprintable()
    assert r"\x1b[2J" in text


def test_junit_has_a_test_for_each_item():
    root = ElementTree.fromstring(junit.render(sample()))
    outcomes = {(t.get("classname"), t.get("name")): [c.tag for c in t] for t in root.iter("testcase")}
    assert outcomes["a", "pool-forward"] == []
    assert outcomes["a", "pool-backward"] == outcomes["a", "tanh-forward"] == ["failure"]
    assert outcomes["a", "elu-forward"] == outcomes["b", "tanh-backward"] == ["skipped"]
    assert [root.get(total) for total in ("tests", "failures", "errors")] == ["10", "2", "0"]
    assert sum(int(suite.get("skipped")) for suite in root) == 5


def test_text_stays_text_in_xml():
    root = ElementTree.fromstring(junit.render(hostile()))
    assert {e.tag for e in root.iter()} == {
        "testsuites",
        "testsuite",
        "testcase",
        "failure",
        "error",
        "skipped",
    }
    assert HOSTILE[:60] in root.find(".//failure").text


def test_text_stays_text_in_markdown():
    page = markdown.render(hostile(), compare(results(), hostile()))
    tokens = MarkdownIt("commonmark").enable(["table", "strikethrough"]).parse(page)
    inline = [child for token in tokens for child in token.children or ()]
    assert {t.type for t in inline} == {"text", "strong_open", "strong_close", "code_inline", "html_inline"}
    assert {t.content for t in inline if t.type == "html_inline"} == {"<br>"}
    assert [t.type for t in tokens].count("td_open") == 2
    assert [t.type for t in tokens].count("heading_open") == 4
    words = "".join(t.content for t in inline if t.type == "text")
    assert HOSTILE[:80] in words
    assert "@e" not in words
    assert "http://" not in words


def grid(ops, status):
    return results(
        *(
            row(status(o, b, c), f"operator_number_{o}/float32", check, f"backend-{b}", message="m" * 500)
            for o in range(ops)
            for b in range(14)
            for c, check in enumerate(CHECKS)
        )
    )


def test_the_whole_matrix_fits_a_comment():
    found = grid(130, lambda o, b, c: ("pass", "known", "fail")[(o + b + c) % 3])
    page = markdown.render(found, compare(results(), found))
    assert len(page.encode()) <= 65_536
    assert page.count("| operator_number_") == 130


def test_past_the_limit_the_worst_ops_stay():
    page = markdown.render(grid(400, lambda o, b, c: "fail" if o == 99 else STATUSES[3 + c]))
    assert len(page.encode()) <= 65_536
    assert "| operator_number_99 |" in page
    assert f"{400 - page.count('| operator_number_')} more ops" in page


def test_the_contracts_minimal_file_renders(tmp_path):
    keys = {"op": "f", "backend": "b", "check": "jvp", "variant": "", "case": "<id>", "dtype": "float32"}
    (tmp_path / "in.json").write_text(json.dumps({"format": 1, "results": [keys | {"status": "fail"}]}))
    write(load(tmp_path / "in.json"), tmp_path / "out")
    assert {p.name for p in (tmp_path / "out").iterdir()} == {
        "results.json",
        "index.html",
        "matrix.md",
        "junit.xml",
    }
    assert load(tmp_path / "out/results.json") == load(tmp_path / "in.json")


def test_a_folder_that_cannot_be_written_is_named(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(InputError, match="file/out: cannot write"):
        write(sample(), tmp_path / "file/out")
