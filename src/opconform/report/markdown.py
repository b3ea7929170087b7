"""The matrix as Markdown that fits a pull request comment."""

import re
from collections.abc import Iterable
from textwrap import shorten

from opconform.checks import Rule
from opconform.report import resolution, standards
from opconform.report.diff import Changes, grouped
from opconform.report.items import (
    LETTERS,
    RANK,
    Group,
    backend_order,
    bound_ops,
    cells,
    counted,
    error_size,
    gather,
)
from opconform.report.notices import notices
from opconform.report.text import not_bound, plain, plural, rerun_command
from opconform.results import FAILURES, STATUSES, Results, Status

# GitHub's limit on a comment, in characters. Counting bytes is on the safe side of it.
LIMIT = 65_536
# The most that one list above the matrix may take.
LIST_BYTES = 3_000

MARKS: dict[Status, str] = {
    "pass": "✅",
    "fail": "❌",
    "crash": "💥",
    "known": "🔶",
    "spec_error": "🚧",
    "inconclusive": "❔",
    "unsupported": "–",
    "not_run": "⏸",
    "unavailable": "∅",
}


def escape(text: str) -> str:
    """One line that Markdown shows as it is: no markup, HTML, link, mention, emoji or table border."""
    line = plain(" ".join(text.split())).replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
    line = re.sub(r"[\\`*\[\]|~$!]|(?<![^\W_])_|_(?![^\W_])|^[-+=#]|(?<=^\d)[.)](?= )", r"\\\g<0>", line)
    # GitHub finds mentions, references, addresses and emoji after it has read the escapes.
    return re.sub(r"[@#](?=\w)|:(?=//|\w*[a-z]\w*:)|(?<=www)(?=\.)", r"\g<0>&#8203;", line)


def code(text: str) -> str:
    """A code span, for use outside tables."""
    line = plain(text).replace("\n", "\\n")
    fence = "`" * (1 + max(map(len, re.findall("`+", line)), default=0))
    return f"{fence} {line} {fence}" if "`" in line else f"`{line}`"


def render(results: Results, changes: Changes | None = None) -> str:
    items = gather(results.results)
    blocks = ["## opconform", f"**{counted(results.results)}**"]
    blocks.append(_list(escape(notice) for notice in notices(results)))
    if changes:
        blocks.append(
            f"Against the baseline: {changes.headline}. The baseline is {escape(changes.baseline)}."
        )
        for title, section in changes.sections.items():
            lines = (
                f"{escape(f'{row.op} {row.check} on {row.backend}')}: {plural(size, 'row')} "
                f"({'for one: ' * (size > 1)}{escape(note)}); {changes.tally(row)}"
                for (row, note), size in grouped(section)
            )
            blocks += [f"### {title}", _list(lines)] if section else []
    if failing := [item for item in items if any(status in FAILURES for status in item.counts)]:
        new = {change.row.key[:3] for change in changes.new_failures} if changes else set()
        failing.sort(key=lambda item: (item.op, item.backend, item.check) not in new)
        blocks += ["### Failures", _list(_failure(item, results) for item in failing)]
    if sentences := resolution.by_dtype(results):
        by_dtype = (escape(f"{dtype}: {text}") for dtype, text in sentences.items())
        blocks += ["### Resolution", f"{resolution.HEADING}:", _list(by_dtype)]
    if missed := resolution.undetected(results, resolution.asked(results)):
        blocks += [f"**{escape(missed[0])}**", _list(map(escape, missed[1:]))]
    lists = standards.of_report(results).items()
    covered = [
        f"{title} on {backend}: {standards.counts(ops)}"
        for title, found in lists
        for backend, ops in found.items()
    ]
    blocks += ["### Coverage", _list(map(escape, covered))] if covered else []
    head = "\n\n".join(filter(None, [*blocks, "### Matrix"]))
    ops, others = bound_ops(results)
    rest = escape(not_bound(others, backend_order(results))) if others else ""
    foot = "\n\n".join(filter(None, [rest, _legend(items), _list(_setting(results))]))
    return f"{head}\n\n{_matrix(results, items, ops, LIMIT - _size(head + foot) - 200)}\n\n{foot}\n"


def _size(text: str) -> int:
    return len(text.encode()) + 1


def _list(lines: Iterable[str]) -> str:
    kept: list[str] = []
    room, left_out = LIST_BYTES, 0
    for line in lines:
        if _size(line) + 2 > room:
            left_out += 1
        else:
            room -= _size(line) + 2
            kept.append(f"- {line}")
    return "\n".join(kept + [f"- … and {left_out:,} more in index.html"] * bool(left_out))


def _failure(item: Group, results: Results) -> str:
    failures = item.failures
    worst = max(map(error_size, failures))
    how = f", up to {worst:.3g} × tolerance" if worst < float("inf") else ""
    # A ratio alone would read as that of some element.
    needs_words = not how or failures[0].rule not in (None, Rule.ELEMENT)
    why = f": {escape(shorten(failures[0].message, 140))}" if failures[0].message and needs_words else ""
    return (
        f"**{escape(item.name)}**: {len(failures):,} of {item.judged:,}{how}{why}<br>"
        f"{code(rerun_command(failures[0], results))}"
    )


def _cell(cell: list[Group]) -> str:
    """Each mark with the checks that earned it, as in `❌ D ✅ FBJ`."""
    letters = {s: "".join(LETTERS[item.check] for item in cell if item.status == s) for s in STATUSES}
    found = [status for status in STATUSES if letters[status]]
    if found in (["unsupported"], ["unavailable"]):
        return MARKS[found[0]]
    marks = " ".join(f"{MARKS[status]}{letters[status]}" for status in found if status != "unsupported")
    return marks + ("†" if any(item.composed for item in cell) else "")


def _matrix(results: Results, items: list[Group], ops: list[str], room: int) -> str:
    """Past the limit, the ops with the worst statuses stay."""
    backends, by_cell = backend_order(results), cells(items)
    heads = (
        escape(name)
        + (f"<br>{escape(info.device)}" if (info := results.backends.get(name)) and info.device else "")
        for name in backends
    )
    head = f"| op | {' | '.join(heads)} |\n|{'---|' * (len(backends) + 1)}"
    lines = {op: f"| {escape(op)} | {' | '.join(_cell(by_cell[op, b]) for b in backends)} |" for op in ops}
    room -= _size(head)
    kept = set()
    worst_first = sorted((item for item in items if item.op in lines), key=lambda item: RANK[item.status])
    for op in dict.fromkeys(item.op for item in worst_first):
        room -= _size(lines[op])
        if room >= 0:
            kept.add(op)
    table = "\n".join([head, *(lines[op] for op in ops if op in kept)]) if kept else ""
    if len(kept) < len(ops):
        table += f"\n\n{plural(len(ops) - len(kept), 'more op')}, none of them worse, in index.html."
    return table


def _legend(items: list[Group]) -> str:
    statuses, checks = {item.status for item in items}, {item.check for item in items}
    return " · ".join(
        [
            *(f"{mark} {status}" for status, mark in MARKS.items() if status in statuses),
            *(f"**{letter}** {check}" for check, letter in LETTERS.items() if check in checks),
            *["† composed from other ops"] * any(item.composed for item in items),
        ]
    )


def _setting(results: Results) -> list[str]:
    lines = [
        f"{name}: {', '.join(f'{package} {version}' for package, version in info.versions.items())}"
        for name, info in results.backends.items()
        if info.versions
    ]
    lines += [
        ", ".join(
            filter(None, [f"tier {run.tier}", f"seed {run.seed}", run.processor, run.host, run.started])
        )
        for run in results.runs
    ]
    return [escape(line) for line in lines]
