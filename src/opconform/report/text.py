"""One row as plain text, and the command that makes it again."""

import json
import shlex
from collections.abc import Sequence

from opconform.checks import Check
from opconform.report.items import Group, run_of, telling_ratio
from opconform.results import Detail, Number, Results, Row, RunInfo

LONGEST_MESSAGE = 4000
# Past what a worker sends; only a file from another tool has more.
LONGEST_TRACEBACK = 10_000
# Below this a percentage is mostly zeros.
SMALLEST_PERCENTAGE = 1e-4
# More names would not fit a line.
MOST_NAMED = 3
DERIVATIVES = {
    Check.BACKWARD: "gradient",
    Check.DOUBLE_BACKWARD: "second-order gradient",
    Check.JVP: "tangent",
}
# What gives a case's tensors again, by the function that made the run.
REPORT_CALLS = {"check": "opconform.check(...).case", "check_model": "opconform.check_model(...).case"}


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


def tensor_in_words(check: Check, *names: str) -> str:
    """A derivative is filed under its input's or its output's name, and is not that tensor."""
    subject, derivative = listed(names, "and"), DERIVATIVES.get(check)
    return f"the {derivative}{'s' * (len(names) > 1)} of {subject}" if derivative else subject


def tensor_of(row: Row, *names: str) -> str:
    return tensor_in_words(Check.FORWARD if row.inner else row.check, *names)


def not_bound(ops: Sequence[str], backends: Sequence[str]) -> str:
    """The one line for the ops that a matrix leaves out."""
    where = listed(backends, "or") if len(backends) <= MOST_NAMED else "any backend"
    named = ", ".join(ops[:MOST_NAMED]) + f" and {len(ops) - MOST_NAMED:,} more" * (len(ops) > MOST_NAMED)
    return f"Not checked, for want of a binding in {where}: {plural(len(ops), 'op')} ({named})."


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


def all_specs_option(run: RunInfo) -> str:
    """An identity may call any other op of its run."""
    specs = run.settings.get("specs")
    return "".join(f" --spec {shlex.quote(str(path))}" for path in specs) if isinstance(specs, list) else ""


def run_options(run: RunInfo) -> str:
    timeout = run.settings.get("call_timeout")
    seed = f" --seed {run.seed}" if run.seed else ""
    carry = " --carry-known" if run.settings.get("carry_known") else ""
    return seed + carry + (f" --call-timeout {shlex.quote(str(timeout))}" if timeout else "")


def rerun_command(row: Row, results: Results) -> str:
    """For a shell; or in Python, where no command can make the row."""
    run = run_of(row, results)
    if call := REPORT_CALLS.get(run.function):
        return f"{call}({json.dumps(row.case, ensure_ascii=False)})"
    what = f"--case {shlex.quote(row.case)}" if row.case else f"--op {shlex.quote(row.op)}"
    specs = (row.check == Check.IDENTITY and all_specs_option(run)) or spec_option(row.op, results)
    files = backend_option(row.backend, results) + specs
    return f"opconform run{files} {what} --check {row.check}{run_options(run)}"


def again(row: Row, results: Results) -> str:
    lead = "to get its tensors" if run_of(row, results).function else "run again"
    return f"{lead}: {rerun_command(row, results)}"


def evidence(row: Row) -> list[str]:
    """The lines that say what a row found."""
    lines = clip(row.message or "", LONGEST_MESSAGE).splitlines()
    if row.traceback:
        lines += ["traceback, most recent call last:", *clip(row.traceback, LONGEST_TRACEBACK).splitlines()]
    if row.detail:
        lines += _where(row, row.detail)
    if (ratio := telling_ratio(row)) is not None:
        lines.append(f"error / tolerance: {ratio:.3g}")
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
    lines += [place_of(row), row.call] if row.call else [again(row, results)]
    return plain("\n  ".join(lines))


def describe_failures(item: Group, results: Results, limit: int) -> str:
    """An item's plainest failures, and how many more there are."""
    failures = item.failures
    parts = [describe(row, results) for row in failures[:limit]]
    if len(failures) > limit:
        parts.append(plain(f"... and {len(failures) - limit:,} more of {item.name}"))
    return "\n".join(parts)


def _where(row: Row, detail: Detail) -> list[str]:
    return [
        f"worst in {tensor_of(row, detail.tensor)} (shape {detail.shape}) at index {e.index}: "
        f"expected {e.expected}, actual {e.actual}, tolerance {_short(e.tolerance)}"
        for e in detail.worst[:1]
    ]


def _short(number: Number) -> str:
    return number if isinstance(number, str) else f"{number:.3g}"
