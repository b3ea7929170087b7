"""Rows gathered into items, one for each op x backend x check, and the order in which they are shown."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from opconform.checks import CHECKS, Check, Symptom
from opconform.results import FAILURES, STATUSES, VERDICTS, Results, Row, RunInfo, Status

LETTERS: dict[Check, str] = dict(zip(CHECKS, "FBDJIV"))
RANK = {status: rank for rank, status in enumerate(STATUSES)}


@dataclass(frozen=True)
class Group:
    op: str
    backend: str
    check: Check
    rows: list[Row]
    counts: Counter[Status]

    @property
    def name(self) -> str:
        return f"{self.op} {self.check} on {self.backend}"

    @property
    def status(self) -> Status:
        """The worst of its rows, except that an item which was cut short is no pass."""
        worst = min(self.counts, key=RANK.__getitem__)
        return "not_run" if RANK[worst] >= RANK["pass"] and self.counts["not_run"] else worst

    @property
    def judged(self) -> int:
        return sum(count for status, count in self.counts.items() if status in VERDICTS)

    @property
    def failures(self) -> list[Row]:
        """The plainest case first: an id omits defaults, so that is the shortest."""
        failed = (row for row in self.rows if row.status in FAILURES)
        return sorted(failed, key=lambda row: (len(row.variant), len(row.case)))

    @property
    def composed(self) -> bool:
        """Whether no verdict came from the native op."""
        return self.judged > 0 and all(row.composed for row in self.rows if row.status in VERDICTS)


def gather(rows: Iterable[Row]) -> list[Group]:
    groups: defaultdict[tuple[str, str, Check], list[Row]] = defaultdict(list)
    for row in rows:
        groups[row.op, row.backend, row.check].append(row)
    keys = sorted(groups, key=lambda key: (*key[:2], CHECKS.index(key[2])))
    return [Group(*key, groups[key], Counter(row.status for row in groups[key])) for key in keys]


def cells(items: Iterable[Group]) -> defaultdict[tuple[str, str], list[Group]]:
    """The items of each (op, backend)."""
    found = defaultdict(list)
    for item in items:
        found[item.op, item.backend].append(item)
    return found


def backend_order(results: Results) -> list[str]:
    return list(dict.fromkeys([*results.backends, *sorted({row.backend for row in results.results})]))


def family(op: str, results: Results) -> str:
    return results.ops[op].family if op in results.ops else ""


def op_order(results: Results) -> list[str]:
    return sorted({row.op for row in results.results}, key=lambda op: (family(op, results), op))


def unbound(results: Results) -> set[tuple[str, str]]:
    """Each (op, backend) that is `unsupported` for want of a binding."""
    lacking = {(row.op, row.backend) for row in results.results if row.op in results.ops}
    lacking -= {(op, binding.backend) for op, info in results.ops.items() for binding in info.bindings}
    # Only a spec has bindings.
    return lacking - {
        (row.op, row.backend)
        for row in results.results
        if row.status != "unsupported" or run_of(row, results).function
    }


def bound_ops(results: Results) -> tuple[list[str], list[str]]:
    """In order, the ops that some backend binds, and the others."""
    lacking = unbound(results)
    bound = {row.op for row in results.results if (row.op, row.backend) not in lacking}
    ops = op_order(results)
    return [op for op in ops if op in bound], [op for op in ops if op not in bound]


def run_of(row: Row, results: Results) -> RunInfo:
    index = row.run or 0
    return results.runs[index] if 0 <= index < len(results.runs) else RunInfo()


def telling_ratio(row: Row) -> float | None:
    """None for a failure that no ratio measures. Beside a NaN, the ratio is only that of the finite rest."""
    return row.ratio if row.symptom in (None, Symptom.VALUE) else None


def error_size(row: Row) -> float:
    """The ratio, for sorting: a failure that no ratio measures (a crash, a NaN, a shape) is the largest."""
    if (ratio := telling_ratio(row)) is None or math.isnan(ratio):
        return math.inf if RANK[row.status] < RANK["pass"] else 0.0
    return ratio


def counted(rows: Iterable[Row]) -> str:
    """As in `2 fail, 410 pass`."""
    counts = Counter(row.status for row in rows)
    return ", ".join(f"{counts[status]:,} {status}" for status in STATUSES if counts[status]) or "no rows"
