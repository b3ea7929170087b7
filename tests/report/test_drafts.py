"""What `accept` drafts and `findings` lists, from results and files alone."""

import re

import pytest
from report.sample import HOSTILE, results, row

from opconform.checks import Symptom
from opconform.cli import gating
from opconform.errors import InputError
from opconform.results import BackendInfo, Defect, OpInfo, dumps
from opconform.spec.known import load_known
from opconform.tools.drafts import draft

OPS = {"pool": OpInfo(params={"k": [2, 3], "mode": ["max", "mean"]})}
ENTRY = "{}:\n  kind: bug\n  cause: {}\n  match: {{op: pool}}\n  symptom: {{crash: true}}\n"


def test_a_draft_covers_no_row_that_passed():
    rows = [
        row("fail", "pool/k=3/float32", ratio=40.0),
        row("fail", "pool/k=3,mode=mean/float32", ratio=3.0),
        row("fail", "pool/float16", ratio=2.0),
        row("pass", "pool/float32"),
        row("pass", "pool/k=3/float16"),
    ]
    [found], _ = draft(rows, OPS)
    assert sorted((m["dtype"], m["when"]) for m in found.match) == [
        (["float16"], "k == 2 and mode == 'max'"),
        (["float32"], "k == 3"),
    ]
    assert (found.symptom, found.example.case) == (
        {"max_ratio": {"float16": 4, "float32": 80}},
        "pool/float16",
    )


def test_a_draft_leaves_out_the_variants_that_passed():
    rows = [row("crash", variant="nn.grad"), row(), row(variant="nn.grad+only:w")]
    [found], _ = draft(rows, OPS)
    assert (found.match[0]["variant"], found.match[0]["not_variant"]) == (["nn.grad"], ["only:w"])


def test_each_symptom_gets_its_own_draft():
    long = "word " * 40
    messages = [
        f"ValueError: size (3) > 2 {long} (at a.py:3)",
        f"ValueError: size (30) > 7 {long}\nmore",
        "KeyError: 'x'",
    ]
    rows = [
        row("fail", f"pool/k={k}/float32", symptom="exception", message=m) for k, m in enumerate(messages)
    ]
    drafts, skipped = draft([*rows, row("crash"), row("fail", "<id>", op="pool", ratio=2.0)], OPS)
    assert [d.rows for d in drafts] == [2, 1, 1]
    assert [bool(re.search(drafts[0].symptom["exception"], m)) for m in messages] == [True, True, False]
    assert "1 failure of pool" in skipped[0]


def failure(op, case="float32", check="forward", **fields):
    return row("fail", f"{op}/{case}", check, op=op, **{"symptom": "value", "ratio": 50.0} | fields)


def raised(op, message, case="float32", check="forward"):
    return failure(op, case, check, symptom="exception", ratio=None, message=message)


ACCUMULATOR = "low-precision accumulator"


def off(op, error, dtype="float16", cause=ACCUMULATOR):
    return failure(op, dtype, cause=cause, defects=[Defect(Symptom.VALUE, "y", 1, 50, 50.0, error)])


@pytest.mark.parametrize(
    ("rows", "sizes"),
    [
        ([failure(op, "float16", cause=ACCUMULATOR) for op in "abc"] + [failure("a", "float16/large")], [4]),
        ([off("a", 0.1), off("a", 1e-7, "float64", "float32 accuracy in float64")], [1, 1]),
        ([failure("a", "float16/huge"), failure("a", "float16/spread", symptom="non_finite")], [2]),
        ([failure(op, "float32/nan", symptom="non_finite") for op in "ab"], [2]),
        ([failure("a"), failure("b")], [1, 1]),
        (
            [
                raised("sum", "ValueError: sum got (2, 3) at 'x'"),
                raised("max", "ValueError: max got (7) at 'y'"),
            ],
            [2],
        ),
        ([failure("a", symptom="shape", ratio=None), raised("a", "ValueError: no", check="backward")], [2]),
    ],
)
def test_drafts_follow_causes_and_not_ops_or_symptoms(rows, sizes):
    drafts, _ = draft(rows, {})
    assert [found.rows for found in drafts] == sizes
    for each in (each for each in rows if each.symptom == "exception"):
        assert re.search(drafts[0].symptom["exception"], each.message)


def test_an_op_keeps_its_own_bounds_in_a_shared_draft():
    [found], _ = draft([off("a", 0.001), off("b", 1.0)], {})
    assert [match.get("max_error") for match in found.match] == [{"float16": 0.002}, None]
    assert found.symptom == {
        "tensor": ["y"],
        "max_error": {"float16": 1.3},
        "max_ratio": {"float16": 100},
        "max_share": {"float16": 0.04},
    }


@pytest.mark.parametrize(
    ("message", "is_lack"),
    [
        ("NotImplementedError: ", True),
        ("RuntimeError: \"pool_cpu\" not implemented for 'Half'", True),
        ("ValueError: Unsupported dtype float16", True),
        ("TypeError: unsupported operand type(s) for *: 'NoneType' and 'int'", False),
        ("IndexError: out of range", False),
    ],
)
def test_what_is_not_implemented_is_no_bug(message, is_lack):
    assert draft([raised("pool", message)], OPS)[0][0].is_lack == is_lack


@pytest.fixture
def accept(tmp_path):
    backend = tmp_path / "mine.yaml"
    backend.write_text("name: a\nextends: arrays\nknown: known.yaml\n")

    def run(*rows, ops=OPS, **options):
        found = results(*rows, backends={"a": BackendInfo(str(backend))}, ops=ops)
        (tmp_path / "results.json").write_bytes(dumps(found))
        gating.accept(tmp_path / "results.json", **options)
        return tmp_path / "known.yaml"

    return run


@pytest.mark.parametrize(
    "before", ["", "# None yet.\n{}\n", "# Ours.\n" + ENTRY.format("pool-forward-crash", "Old.")[:-1]]
)
def test_accept_keeps_the_file_and_drafts_once(accept, tmp_path, before):
    (tmp_path / "known.yaml").write_text(before)
    assert accept(row("crash"), dry_run=True).read_text() == before
    text = accept(row("crash")).read_text()
    assert text.startswith(before.removesuffix("{}\n"))
    assert text.count("cause:  #") == 1
    assert accept(row("crash")).read_text() == text


def test_every_pattern_of_ops_must_match(accept):
    with pytest.raises(InputError, match=r"--op pol \(did you mean 'pool'"):
        accept(row("crash"), op=["pool", "pol"])


def test_a_file_that_cannot_be_added_to_is_left_alone(accept, tmp_path):
    (tmp_path / "known.yaml").write_text("{old: {kind: bug}}\n")
    with pytest.raises(InputError, match="cannot add to the end"):
        accept(row("crash"))
    assert (tmp_path / "known.yaml").read_text() == "{old: {kind: bug}}\n"


def test_text_from_results_stays_text_in_a_draft(accept):
    ops = {"pool": OpInfo(params={"mode": [HOSTILE, "1e-5"], "exit() or k": [1, 2]})}
    path = accept(row("fail", symptom="exception", message=HOSTILE, variant="1e-5"), ops=ops)
    path.write_text(path.read_text("utf-8").replace("cause:  #", "cause: Found. #"), "utf-8")
    [deviation] = load_known(path)
    assert deviation.model.match[0].when == f"mode == {HOSTILE!r}"
    assert deviation.model.match[0].variant == ["1e-5"]
    assert re.search(deviation.model.symptom.exception, HOSTILE)
