"""The page of findings counts and names only what runs have shown."""

import pytest
from report.sample import results, row
from typer.testing import CliRunner

from opconform.cli import app, gating
from opconform.errors import InputError
from opconform.results import BackendInfo, dumps

KNOWN = """
zero-pad:
  kind: bug
  cause: Pads with <b>zeros</b>.
  versions: '<2'
  match: {op: [pool, unpool]}
  symptom: {crash: true}
  finding: {input: 'pool([-1])', actual: '0', right: '-1'}
rare: {kind: bug, cause: On other processors., match: {op: pool}, symptom: {crash: true}}
"""


@pytest.fixture
def backends(tmp_path):
    """Three that have the same entries."""
    (tmp_path / "known.yaml").write_text(KNOWN)
    for name in "abc":
        (tmp_path / f"{name}.yaml").write_text(f"name: {name}\nextends: arrays\nknown: known.yaml\n")
    return [str(tmp_path / f"{name}.yaml") for name in "abc"]


@pytest.fixture
def page(tmp_path, backends):
    """The page after one more run, in which each named backend showed an entry, or none."""

    def after(version="1.0", python="3.11", **shown):
        rows = [row("known" if entry else "pass", backend=name, known=entry) for name, entry in shown.items()]
        infos = {
            name: BackendInfo(versions={"zeta": version, "numpy": "2", "python": python}) for name in shown
        }
        (tmp_path / "results.json").write_bytes(dumps(results(*rows, backends=infos)))
        gating.findings(backends, tmp_path / "page.md", [tmp_path / "results.json"], tmp_path / "seen.yaml")
        return (tmp_path / "page.md").read_text()

    return after


def test_a_root_cause_stands_once_with_only_the_backends_and_ops_that_showed_it(page):
    text = page(a="zero-pad", b=None, c="zero-pad")
    assert text.count("Pads with &lt;b&gt;zeros") == 1
    facts = "Op: `pool`", "Versions: `<2`", "Also on: c", "Input: `pool([-1])`", "Actual: `0`", "Right: `-1`"
    assert "".join(f"- {fact}\n" for fact in facts) in text


def test_an_entry_that_never_showed_is_listed_and_not_counted(page):
    counted, unseen = page(a="zero-pad").split("## Not seen")
    assert "1 root cause that" in counted and "| a | zeta 1.0, numpy 2 | 1 | 0 | 0 |" in counted
    assert "rare" in unseen and "rare" not in counted


def test_a_shared_entry_stands_under_the_backend_that_showed_it(page):
    text = page(a=None, b="rare")
    assert "## b\n\n### rare" in text and "## a" not in text


def test_runs_add_up_until_the_packages_change(page):
    page(a="zero-pad", b="zero-pad")
    assert "2 root causes that" in page(a="rare", python="3.12")
    text = page(a="rare", version="1.1")
    assert "## b\n\n### zero-pad" in text and "| a | zeta 1.1, numpy 2 | 1 | 0 | 0 |" in text


def test_a_backend_that_did_not_start_keeps_its_record(page, backends, tmp_path):
    text = page(a="zero-pad", b="zero-pad")
    infos = {
        "a": BackendInfo(),
        "b": BackendInfo(unavailable="absent"),
        "c": BackendInfo(versions={"x": "1"}),
    }
    (later := tmp_path / "later.json").write_bytes(dumps(results(row(backend="c"), backends=infos)))
    gating.findings(backends, tmp_path / "page.md", [later], tmp_path / "seen.yaml")
    assert (tmp_path / "page.md").read_text() == text


def test_the_record_forgets_an_entry_that_is_gone(page, tmp_path):
    page(a="zero-pad")
    (tmp_path / "known.yaml").write_text(KNOWN.replace("zero-pad", "renamed"))
    assert "0 root causes that" in page(a=None)
    assert "zero-pad" not in (tmp_path / "seen.yaml").read_text()


def test_the_record_alone_gives_the_same_page_and_without_it_nothing_counts(page, backends, tmp_path):
    text = page(a="zero-pad", c="zero-pad")
    command = ["findings", *(f"--backend={backend}" for backend in backends)]
    assert CliRunner().invoke(app, [*command, f"--record={tmp_path / 'seen.yaml'}"]).output == text
    bare = CliRunner().invoke(app, command).output
    assert "0 root causes that" in bare and "### zero-pad" in bare and "Also on" not in bare


def test_bad_input_is_refused_and_the_record_is_kept(page, tmp_path):
    page(a="zero-pad")
    record = tmp_path / "seen.yaml"
    before = record.read_text()
    with pytest.raises(InputError, match=r"results\.json: none of the page's backends ran"):
        page(other="zero-pad")
    assert record.read_text() == before
    record.write_text(KNOWN)
    with pytest.raises(InputError, match=r"seen\.yaml:\d+"):
        page(a="zero-pad")
    assert record.read_text() == KNOWN
