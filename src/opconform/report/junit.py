"""JUnit XML, with one test for each op x backend x check, as under pytest."""

from xml.etree import ElementTree
from xml.etree.ElementTree import Element, SubElement

from opconform.report.items import Group, backend_order, counted, gather
from opconform.report.text import clip, describe, describe_failures, plain
from opconform.results import FAILURES, Results

FAILURES_AN_ITEM = 5
TOTALS = {"tests": "testcase", "failures": "failure", "errors": "error", "skipped": "skipped"}


def render(results: Results) -> bytes:
    root = Element("testsuites", name="opconform", time=f"{sum(run.seconds for run in results.runs):.3f}")
    suites = {name: SubElement(root, "testsuite", name=plain(name)) for name in backend_order(results)}
    for item in gather(results.results):
        test = SubElement(
            suites[item.backend],
            "testcase",
            classname=plain(item.backend),
            name=plain(f"{item.op}-{item.check}"),
        )
        _outcome(test, item, results)
    _partial(root, results)
    for parent in (root, *root):
        for total, tag in TOTALS.items():
            parent.set(total, str(len(parent.findall(f".//{tag}"))))
    # The common schema has this total only for a suite.
    del root.attrib["skipped"]
    ElementTree.indent(root)
    document: bytes = ElementTree.tostring(root, encoding="utf-8", xml_declaration=True)
    return document


def _partial(root: Element, results: Results) -> None:
    """Items that were cut short are only skipped, and a test tab would show that as green."""
    if reasons := "; ".join(dict.fromkeys(run.partial for run in results.runs if run.partial)):
        suite = SubElement(root, "testsuite", name="opconform")
        test = SubElement(suite, "testcase", classname="opconform", name="whole-run")
        is_cut = any(row.status == "not_run" and not row.case for row in results.results)
        SubElement(test, "error" if is_cut else "skipped", type="partial", message=plain(reasons))


def _outcome(test: Element, item: Group, results: Results) -> None:
    status, counts = item.status, counted(item.rows)
    first = next(row for row in item.rows if row.status == status)
    if status == "spec_error":
        texts = describe(first, results), describe_failures(item, results, FAILURES_AN_ITEM)
        SubElement(test, "error", type=status, message=counts).text = "\n".join(texts).strip()
    elif status in FAILURES:
        text = describe_failures(item, results, FAILURES_AN_ITEM)
        SubElement(test, "failure", type=status, message=counts).text = text
    elif refused := next((row for row in item.rows if row.too_large), None):
        SubElement(test, "error", type=refused.status, message=counts).text = describe(refused, results)
    elif status != "pass":
        reason = first.known or first.message
        SubElement(
            test,
            "skipped",
            type=status,
            message=plain(clip(f"{counts}: {reason}" if reason else counts, 500)),
        )
