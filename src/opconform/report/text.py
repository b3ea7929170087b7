"""One row as plain text, and the command that makes it again."""

import shlex
from collections.abc import Sequence

from opconform.report.items import Group
from opconform.results import Detail, Number, Results, Row, RunInfo

LONGEST_MESSAGE = 4000
# Past what a worker sends; only a file from another tool has more.
LONGEST_TRACEBACK = 10_000
# Below this a percentage is mostly zeros.
SMALLEST_PERCENTAGE = 1e-4


def plain(text: str) -> str:
    """With every character that a terminal or XML parser would act on, except the newline, as an escape."""
    return "".join(c if c.isprintable() or c == "\n" else ascii(c)[1:-1] for c in text)


def clip(text: str, limit: int) -> str:
    """Both ends are kept, since a traceback's last line says the most."""
    return text if len(text) <= limit else f"{text[: limit // 2]} [...] {text[-(limit // 2) :]}"


def plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def listed(words: Sequence[str], conjunction: str) -> str:
    *first, last = words
    return f"{', '.join(first)} {conjunction} {last}" if first else last


def run_of(row: Row, results: Results) -> RunInfo:
    index = row.run or 0
    return results.runs[index] if 0 <= index < len(results.runs) else RunInfo()


def percent(share: float) -> str:
    """To two digits."""
    return f"{float(f'{100 * share:.2g}'):g}%"


def share(size: float) -> str:
    """To three digits, as a row's resolution is."""
    return f"{100 * size:.3g}%" if SMALLEST_PERCENTAGE <= size < 10 else f"{size:.3g}"


def backend_option(backend: str, results: Results) -> str:
    info = results.backends.get(backend)
    return f" --backend {shlex.quote(info.source if info and info.source else backend)}"


def spec_option(op: str, results: Results) -> str:
    info = results.ops.get(op)
    return f" --spec {shlex.quote(info.source)}" if info and info.source else ""


def run_options(run: RunInfo) -> str:
    timeout = run.settings.get("call_timeout")
    seed = f" --seed {run.seed}" if run.seed else ""
    carry = " --carry-known" if run.settings.get("carry_known") else ""
    return seed + carry + (f" --call-timeout {shlex.quote(str(timeout))}" if timeout else "")


def rerun_command(row: Row, results: Results) -> str:
    what = f"--case {shlex.quote(row.case)}" if row.case else f"--op {shlex.quote(row.op)}"
    return (
        f"opconform run{backend_option(row.backend, results)}{spec_option(row.op, results)}"
        f" {what} --check {row.check}{run_options(run_of(row, results))}"
    )


def evidence(row: Row) -> list[str]:
    """The lines that say what a row found."""
    lines = clip(row.message or "", LONGEST_MESSAGE).splitlines()
    if row.traceback:
        lines += ["traceback, most recent call last:", *clip(row.traceback, LONGEST_TRACEBACK).splitlines()]
    if row.detail:
        lines += _where(row.detail)
    if row.ratio is not None:
        lines.append(f"error / tolerance: {row.ratio:.3g}")
    return lines


def place_of(row: Row) -> str:
    """Where a model made a call."""
    return f"in {row.module or 'the model itself'}" + (f", at {row.source}" if row.source else "")


def describe(row: Row, results: Results) -> str:
    """Why a row did not pass."""
    variant = f" [{row.variant}]" if row.variant else ""
    host = f" ({row.host})" if row.host else ""
    lines = [
        f"{row.status}: {row.case or row.op} {row.check}{variant} on {row.backend}{host}",
        *evidence(row),
    ]
    if row.cause:
        lines.append(f"likely cause: {row.cause}")
    if row.known:
        causes = (f": {d.cause}" for d in results.deviations if (d.backend, d.id) == (row.backend, row.known))
        lines.append(f"known deviation {row.known}{next(causes, '')}".strip())
    lines += [place_of(row), row.call] if row.call else [f"run again: {rerun_command(row, results)}"]
    return plain("\n  ".join(lines))


def describe_failures(item: Group, results: Results, limit: int) -> str:
    """An item's plainest failures, and how many more there are."""
    failures = item.failures
    parts = [describe(row, results) for row in failures[:limit]]
    if len(failures) > limit:
        parts.append(plain(f"... and {len(failures) - limit:,} more of {item.name}"))
    return "\n".join(parts)


def _where(detail: Detail) -> list[str]:
    return [
        f"worst in {detail.tensor} (shape {detail.shape}) at index {e.index}: "
        f"expected {e.expected}, actual {e.actual}, tolerance {_short(e.tolerance)}"
        for e in detail.worst[:1]
    ]


def _short(number: Number) -> str:
    return number if isinstance(number, str) else f"{number:.3g}"
