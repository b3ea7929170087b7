"""The distinct faults of a run, from its rows alone. A thousand failing rows are usually a few faults."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from opconform.checks import CHECKS, Check, Symptom
from opconform.report.lineage import by_fault, tensors_of, usual_cause
from opconform.report.traits import Trait, in_common
from opconform.results import FAILURES, Element, Row


@dataclass(frozen=True)
class Fault:
    """All but `rows` describes the first check that shows it. The later checks follow from that one."""

    rows: tuple[Row, ...]
    smallest: Row
    # The one that is most often the worst comes first.
    tensors: tuple[str, ...]
    cause: str | None
    common: tuple[Trait, ...]

    @property
    def op(self) -> str:
        return self.smallest.op

    @property
    def backend(self) -> str:
        return self.smallest.backend

    @property
    def symptom(self) -> Symptom | None:
        return self.smallest.symptom

    @property
    def checks(self) -> dict[Check, int]:
        """How many rows each has, in the order in which they run."""
        counts = Counter(row.check for row in self.rows)
        return {check: counts[check] for check in CHECKS if counts[check]}

    @property
    def worst(self) -> Element | None:
        """In the smallest case. None if no single element is wrong."""
        detail = self.smallest.detail
        return detail.worst[0] if detail and detail.worst else None


def find_faults(rows: Iterable[Row]) -> list[Fault]:
    """Each failing row is in exactly one. Give the passing rows too: they show what a fault needs."""
    cells: defaultdict[tuple[str, str], list[Row]] = defaultdict(list)
    for row in rows:
        cells[row.op, row.backend].append(row)
    failing = (cell for cell in cells.values() if any(row.status in FAILURES for row in cell))
    faults = [_fault(members, cell) for cell in failing for members in by_fault(cell)]
    return sorted(faults, key=lambda f: (f.op, f.backend, CHECKS.index(f.smallest.check), -len(f.rows)))


def new_first(faults: Iterable[Fault], new: Iterable[Row]) -> list[Fault]:
    keys = {row.key for row in new}
    return sorted(faults, key=lambda fault: keys.isdisjoint(row.key for row in fault.rows))


def _fault(members: Sequence[Row], cell: Sequence[Row]) -> Fault:
    check = min((row.check for row in members), key=CHECKS.index)
    first = [row for row in members if row.check == check]
    beside = [row for row in cell if row.check == check]
    common = in_common(members, [row for row in beside if row.status == "pass"])
    return Fault(
        tuple(members), _smallest(first, beside), _tensors(first, beside), usual_cause(first), common
    )


def _tensors(failing: Sequence[Row], beside: Sequence[Row]) -> tuple[str, ...]:
    """Those that are a row's worst, then those that are mostly wrong beside them and lead no other fault."""
    worst = Counter(name for row in failing for name in tensors_of(row)[:1])
    leading = {name for row in beside for name in tensors_of(row)[:1]}
    others = Counter(name for row in failing for name in tensors_of(row) if name not in leading)
    usual = (name for name, count in others.items() if 2 * count > len(failing))
    return *(name for name, _ in worst.most_common()), *usual


def _smallest(failing: Sequence[Row], beside: Sequence[Row]) -> Row:
    """Of equal sizes the plainest: an id omits defaults, so that is the shortest."""
    # A row that differentiates one input counts only a part of its case.
    sizes: dict[str, int] = {}
    for row in beside:
        if row.elements is not None:
            sizes[row.case] = max(row.elements, sizes.get(row.case, 0))
    return min(failing, key=lambda row: (sizes.get(row.case, math.inf), len(row.case), len(row.variant)))
