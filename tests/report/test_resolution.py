"""How small an error a run would have caught, and --must-detect."""

import pytest
import typer
from report.sample import results, row

from opconform.cli import gating
from opconform.errors import InputError
from opconform.report import markdown, resolution, terminal
from opconform.results import RunInfo, dumps
from opconform.runner.options import parse_must_detect

BLIND = {"status": "inconclusive", "judged": 6}


def test_the_summary_gives_the_median_and_the_weakest_of_each_dtype():
    found = results(
        row(case="elu/bfloat16", resolution=0.01),
        row(case="elu/bfloat16/huge", resolution=0.9),
        row(case="tanh/bfloat16", resolution=0.02),
        row(case="pool/bfloat16", resolution=0.125),
        row("fail", "pool/bfloat16/small", resolution=0.001),
        row(case="pool/bfloat16", check="jvp", **BLIND),
        row(case="pool/float32", resolution=2.5e-7),
        row(case="argmax/float16"),
    )
    wanted = {
        "float32": "2.5e-07 in pool forward on a",
        "bfloat16": "2% in the median of 3 checks; 12.5% in the weakest, pool forward on a; "
        "even zeros would pass in pool jvp on a",
    }
    assert resolution.by_dtype(found) == wanted
    for text in (terminal.summary(found), markdown.render(found)):
        assert all(part in text for part in [resolution.HEADING, *wanted.values()])
    without = results(row(ratio=0.1))
    assert resolution.HEADING not in terminal.summary(without) + markdown.render(without)


@pytest.mark.parametrize(
    ("rows", "best"),
    [
        ([row(resolution=0.02), row(resolution=0.5)], None),
        ([row(resolution=0.0201), row(resolution=0.5)], "catches 2.01% at best"),
        ([row(resolution=0.5), row(case="pool/float64", resolution=1e-15)], "catches 50% at best"),
        ([row(resolution=0.5), row(backend="b", resolution=0.01)], "catches 50% at best"),
        ([row(resolution=0.5), row(check="jvp", resolution=0.01)], "catches 50% at best"),
        ([row(), row(**BLIND)], "would pass even zeros"),
        ([row(), row("inconclusive", judged=0)], None),
        ([row(check="identity", resolution=0.5), row(check="invalid"), row("unsupported")], None),
    ],
)
def test_each_dtype_of_each_item_needs_one_sharp_row(rows, best):
    missed = ["--must-detect: an error of 2% would pass in 1 check", f"pool forward on a, float32: {best}"]
    assert resolution.undetected(results(*rows), 0.02) == (missed if best else [])


def test_a_long_list_keeps_the_weakest():
    found = results(*(row(case=f"op{i}/float16", resolution=i / 100) for i in range(3, 53)))
    _, first, *others = resolution.undetected(found, 0.02)
    assert first == "op52 forward on a, float16: catches 52% at best"
    assert others[-1] == f"... and {50 - len(others)} more"


def test_a_share_is_a_number_or_a_percentage():
    assert list(map(parse_must_detect, ["0.02", "2%", "0.7%", "1e-6"])) == [0.02, 0.02, 0.007, 1e-6]
    for text in ("0", "0%", "-1", "nan", "nan%", "inf", "", "%", "2%%", "two"):
        with pytest.raises(InputError, match="expected a number above 0"):
            parse_must_detect(text)


def test_the_gate_judges_merged_results(tmp_path, capsys):
    def gate(*parts, must_detect=None, gate=True):
        paths = [tmp_path / f"{index}.json" for index in range(len(parts))]
        for path, part in zip(paths, parts):
            path.write_bytes(dumps(part))
        try:
            gating.report(paths, tmp_path / "out", gate=gate, must_detect=must_detect)
        except typer.Exit as end:
            return end.exit_code
        return 0

    weak, sharp = results(row(resolution=0.05)), results(row(case="pool/float32/small", resolution=0.01))
    assert (gate(weak), gate(weak, must_detect="2%"), gate(weak, sharp, must_detect="2%")) == (0, 1, 0)
    assert "pool forward on a, float32: catches 5% at best" in capsys.readouterr().out

    asked = results(row(resolution=0.05), runs=[RunInfo(settings={"must_detect": 0.02})])
    assert (gate(asked), gate(asked, must_detect="5%"), gate(asked, gate=False)) == (1, 0, 0)
    assert "an error of 2% would pass in 1 check" in markdown.render(asked)

    assert gate(results(row(case="argmax/float32", ratio=0.0)), must_detect="2%") == 0
    with pytest.raises(InputError, match=r"1\.json: no row has a resolution"):
        gate(sharp, results(row(case="elu/float32", ratio=0.1)), must_detect="2%")
    with pytest.raises(InputError, match="only with --gate"):
        gate(weak, must_detect="2%", gate=False)
