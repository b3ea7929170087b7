"""What the shipped specs, known deviations and docs promise about themselves."""

import re

from harness import ROOT

from opconform import ids
from opconform.cases.naming import resolve
from opconform.spec.backend import load_backend, shipped_backends
from opconform.spec.load import load_specs
from opconform.tools.findings import render

BACKENDS = [load_backend(name) for name in shipped_backends()]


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


def test_the_page_of_findings_is_current():
    assert (ROOT / "docs" / "findings.md").read_text(encoding="utf-8") == render(BACKENDS)


def test_every_link_in_the_docs_leads_somewhere():
    for page in (ROOT / "README.md", *(ROOT / "docs").glob("*.md")):
        text = re.sub(r"```.*?```|`.*?`", "", page.read_text(encoding="utf-8"), flags=re.S)
        for name, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", text):
            target = page.parent / name if name else page
            assert target.exists(), (page.name, name)
            if anchor:
                headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.M)
                assert anchor in [re.sub(r"[^\w-]", "", h.lower().replace(" ", "-")) for h in headings], (
                    page.name
                )
