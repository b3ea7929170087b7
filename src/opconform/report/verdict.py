"""A run in one line. It is green only if both the gate and `opconform diff` would pass the run."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from opconform.report.diff import Changes
from opconform.report.faults import Fault
from opconform.report.gate import decide
from opconform.report.parts import incompleteness, with_roles
from opconform.report.text import listed, plural
from opconform.results import VERDICTS, Results, Status


@dataclass(frozen=True)
class Verdict:
    # The mark that it stands behind.
    status: Status
    text: str
    # Why the gate fails it, beyond its rows.
    reasons: list[str]


def verdict_of(results: Results, faults: Sequence[Fault], changes: Changes | None) -> Verdict:
    code, reasons = decide(with_roles(results))
    statuses = {row.status for row in results.results}
    judged = {(row.op, row.backend) for row in results.results if row.status in VERDICTS}
    broken = {row.op for row in results.results if row.status == "spec_error"}
    others = [f"the spec is at fault in {plural(len(broken), 'op')}"] * bool(broken)
    others += _setbacks(changes) if changes else []
    clean = "No unexplained failure" if "known" in statuses else "No failure"

    if faults:
        text = "; ".join([_of_faults(faults, changes), *others])
    elif not judged:
        text = "; ".join(["Nothing was checked", *others])
    elif others:
        text = f"{clean}, but {listed(others, 'and')}"
    elif "not_run" in statuses or incompleteness(results):
        text = f"{clean} in a partial run of {_scope(judged)}"
    else:
        text = f"{clean}, but the run does not pass" if code else f"{clean} in {_scope(judged)}"

    if faults or code == 1 or (changes and changes.regressed):
        return Verdict("fail", text, reasons)
    if broken:
        return Verdict("spec_error", text, reasons)
    return Verdict("not_run" if code or others or "not_run" in statuses else "pass", text, reasons)


def _scope(cells: Collection[tuple[str, str]]) -> str:
    ops, backends = map(set, zip(*cells))
    return f"{plural(len(ops), 'op')} on {plural(len(backends), 'backend')}"


def _of_faults(faults: Sequence[Fault], changes: Changes | None) -> str:
    keys = {row.key for row, _ in changes.new_failures} if changes else set()
    new = sum(any(row.key in keys for row in fault.rows) for fault in faults)
    scope = _scope({(fault.op, fault.backend) for fault in faults})
    return f"{plural(len(faults), 'fault')} in {scope}" + f", {new:,} with new failures" * bool(new)


def _setbacks(changes: Changes) -> list[str]:
    counts = {
        "coverage was lost in {}": len(changes.lost),
        "{} got worse": len(changes.absorbed) + len(changes.worse),
        "{} that failed in the baseline went unchecked": len(changes.vanished),
    }
    return [text.format(plural(count, "row")) for text, count in counts.items() if count]
