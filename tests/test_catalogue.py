"""What the shipped specs, known deviations and docs promise about themselves."""

import re

from harness import ROOT, need, rows_of

from opconform import ids
from opconform.cases.naming import resolve
from opconform.report.standards import LISTS, shipped_list
from opconform.spec.backend import load_backend, shipped_backends
from opconform.spec.load import load_specs
from opconform.tools import seen
from opconform.tools.findings import pages, root_causes

BACKENDS = [load_backend(name) for name in shipped_backends()]
RECORD = seen.read(seen.SHIPPED_RECORD)


def test_every_deviation_names_real_ops_a_version_and_a_valid_example():
    specs, problems = load_specs([])
    assert not problems
    for deviation in (deviation for backend in BACKENDS for deviation in backend.deviations):
        model = deviation.model
        ops = {op for match in model.match for op in match.op}
        assert ops <= specs.keys() and model.versions and model.finding, deviation.id
        assert resolve(specs[ids.parse(model.example).op], model.example).op in ops, deviation.id


def test_our_own_kernels_have_no_known_deviation():
    assert not [d for name in ("numpy", "cupy", "cupy-host") for d in load_backend(name).deviations]


def test_the_pages_of_findings_are_current():
    index = ROOT / "docs" / "findings.md"
    there = {path: path.read_text(encoding="utf-8") for path in (index, *index.with_suffix("").iterdir())}
    assert there == pages(BACKENDS, RECORD, index)


def test_the_docs_give_each_list_and_what_it_leaves_out():
    text = (ROOT / "docs" / "coverage.md").read_text(encoding="utf-8")
    for ops in map(shipped_list, LISTS):
        assert f"| {len(ops.ops)} | {len(ops.ops) - len(ops.left_out)} | {len(ops.left_out)} |" in text
        assert all(f"`{op}`" in text and reason[1:] in text for op, reason in ops.left_out.items())


def test_the_readme_counts_the_findings_that_were_seen():
    kinds = [cause.deviation.model.kind for cause in root_causes(BACKENDS, RECORD) if cause.seen]
    counts = f"{len(kinds)} distinct faults and differences of convention, {kinds.count('bug')} of them bugs"
    assert counts in " ".join((ROOT / "README.md").read_text(encoding="utf-8").split())


def test_a_root_cause_has_one_kind_on_every_backend():
    kinds = {}
    for deviation in (deviation for backend in BACKENDS for deviation in backend.deviations):
        model = deviation.model
        assert kinds.setdefault((deviation.id, model.cause), model.kind) == model.kind, deviation.id


def test_no_bug_rests_on_what_a_framework_does_not_promise():
    """As far as an entry's keys show it: speed, or a result for NaN and inf alone."""
    for deviation in (d for backend in BACKENDS for d in backend.deviations if d.model.kind == "bug"):
        model = deviation.model
        non_finite_only = all(match.regime and set(match.regime) <= {"inf", "nan"} for match in model.match)
        assert not model.symptom.hang and (model.symptom.crash or not non_finite_only), deviation.id


def test_every_link_in_the_docs_leads_somewhere():
    for page in (ROOT / "README.md", *(ROOT / "docs").rglob("*.md")):
        text = re.sub(r"```.*?```|`.*?`", "", page.read_text(encoding="utf-8"), flags=re.S)
        for name, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", text):
            target = page.parent / name if name else page
            assert target.exists(), (page.name, name)
            if anchor:
                headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.M)
                assert anchor in [re.sub(r"[^\w-]", "", h.lower().replace(" ", "-")) for h in headings], (
                    page.name
                )


def test_our_pins_let_chainer_resize():
    need("chainer")
    rows = rows_of("chainer", cases=("resize_bilinear/float32",), checks=("forward", "backward"))
    assert {row.status for row in rows} == {"pass"}
