"""The plain text that ends a run."""

import sys

from opconform.checks import CHECKS
from opconform.report import resolution
from opconform.report.diff import Changes, compare, grouped
from opconform.report.fault_text import paragraph, title
from opconform.report.faults import find_faults, new_first
from opconform.report.items import LETTERS, Group, backend_order, bound_ops, cells, counted, gather
from opconform.report.notices import notices
from opconform.report.text import again, not_bound, place_of, plain, plural, rerun_command
from opconform.results import Results, Row, Status

MARKS: dict[Status, str] = {
    "pass": "+",
    "fail": "X",
    "crash": "!",
    "known": "k",
    "spec_error": "S",
    "inconclusive": "?",
    "unsupported": "-",
    "not_run": "~",
    "unavailable": "u",
}
# The others get two lines each.
FAULTS_IN_FULL = 10
CHANGES_A_SECTION = 10


def summary(results: Results, baseline: Results | None = None) -> str:
    changes, (ops, others) = compare(baseline, results) if baseline else None, bound_ops(results)
    shown = set(ops)
    blocks = [
        "\n".join(notices(results)),
        changes_text(changes, results, CHANGES_A_SECTION) if changes else "",
        _counts(results),
        _resolutions(results),
        matrix(results, gather(row for row in results.results if row.op in shown), ops),
        not_bound(others, backend_order(results)) if others else "",
        *_faults(results, changes),
    ]
    return printable("\n\n".join(filter(None, blocks)))


def printable(text: str) -> str:
    encoding = sys.stdout.encoding or "ascii"
    return plain(text).encode(encoding, "backslashreplace").decode(encoding)


def changes_text(changes: Changes, results: Results, limit: int | None = None) -> str:
    """A line for each op x backend x check that changed, and at most `limit` of them under a heading."""
    lines = [f"Baseline: {changes.baseline}"]
    for heading, section in changes.sections.items():
        groups = grouped(section)
        lines += [f"{heading}:"] if groups else []
        for (row, note), size in groups[:limit]:
            variant = f" [{row.variant}]" if row.variant else ""
            lines.append(
                f"  {row.op} {row.check} on {row.backend}: {plural(size, 'row')}, "
                f"{'such as ' if size > 1 else ''}{row.case or row.op}{variant} ({note})"
            )
            lines.append(f"    {changes.tally(row)}")
            if any(section is each for each in (changes.new_failures, changes.absorbed, changes.worse)):
                lines.append(f"    {rerun_command(row, results)}")
        if limit is not None and len(groups) > limit:
            lines.append(f"  ... and {len(groups) - limit:,} more")
    return "\n".join([*lines, f"Against the baseline: {changes.headline}."])


def matrix(results: Results, items: list[Group], ops: list[str]) -> str:
    if not items:
        return ""
    backends, by_cell = backend_order(results), cells(items)
    checks = [check for check in CHECKS if any(item.check == check for item in items)]

    def marks(cell: list[Group]) -> str:
        found = {item.check: MARKS[item.status] for item in cell}
        return "".join(found.get(c, " ") for c in checks) + ("*" if any(i.composed for i in cell) else "")

    table = [["", *backends], ["", *["".join(LETTERS[check] for check in checks)] * len(backends)]]
    table += [[op, *(marks(by_cell[op, backend]) for backend in backends)] for op in ops]
    widths = [max(map(len, column)) for column in zip(*table)]
    shown = {item.status for item in items}
    legend = [f"{mark} {status}" for status, mark in MARKS.items() if status in shown]
    return "\n".join(
        [
            "  ".join(f"{LETTERS[check]} {check}" for check in checks),
            "  ".join(legend + ["* composed"] * any(item.composed for item in items)),
            "",
            *("  ".join(map(str.ljust, line, widths)).rstrip() for line in table),
        ]
    )


def _faults(results: Results, changes: Changes | None) -> list[str]:
    new = (change.row for change in changes.new_failures) if changes else ()
    faults = new_first(find_faults(results.results), new)
    if not faults:
        return []

    def ending(row: Row) -> str:
        return "\n".join([*([place_of(row), row.call] if row.call else []), again(row, results)])

    rows = sum(len(fault.rows) for fault in faults)
    brief = (
        f"{title(fault)} ({plural(len(fault.rows), 'row')})\n  {again(fault.smallest, results)}"
        for fault in faults[FAULTS_IN_FULL:]
    )
    return [
        f"{plural(len(faults), 'distinct fault')} in {plural(rows, 'failing row')}:",
        *(paragraph(fault, ending(fault.smallest)) for fault in faults[:FAULTS_IN_FULL]),
        "\n".join(brief),
    ]


def _resolutions(results: Results) -> str:
    lines = [f"  {dtype + ':':<9} {text}" for dtype, text in resolution.by_dtype(results).items()]
    return "\n".join([f"{resolution.HEADING}:", *lines]) if lines else ""


def _counts(results: Results) -> str:
    lines = []
    for backend in backend_order(results):
        info = results.backends.get(backend)
        device = f" [{info.device}]" if info and info.device else ""
        lines.append(f"{backend}{device}: {counted(r for r in results.results if r.backend == backend)}")
    return "\n".join(lines + [f"In all: {counted(results.results)}"] * (len(lines) > 1))
