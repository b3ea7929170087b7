"""Which failures seem to have one cause, from what their rows say."""

import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property
from itertools import takewhile

from opconform.cases.regimes import REGIMES
from opconform.checks import Cause, Check, Symptom
from opconform.dtypes import DTYPES, is_narrow
from opconform.ids import Case
from opconform.report.lineage import by_fault
from opconform.results import OpInfo, Row

# A likely cause that fewer of a fault's rows have is often a coincidence.
_LEADING = 1 / 4
# One factor may be printed in two ways, so two likely causes differ only if their errors do, by this factor.
_APART = 10
# So many characters of a message tell exceptions apart, and fit a line.
_LONGEST = 120
# How frameworks say that they lack something. Python's "unsupported operand" is a mistake in the code.
_LACKING = re.compile(
    r"not ?(yet )?(implemented|supported)|unimplemented|unsupported(?! operand)|(not|n't) (yet )?support"
    r"|no (op)?kernel|could not find device",
    re.IGNORECASE,
)
NUMBERS = r"-?\d+(?:, ?-?\d+)*"
_VALUES = Symptom.VALUE, Symptom.NON_FINITE


class Values(Enum):
    """What a case's regime holds."""

    ORDINARY = auto()
    HARD = auto()
    NON_FINITE = auto()


@dataclass(frozen=True, eq=False)
class Failure:
    row: Row
    case: Case

    @property
    def symptom(self) -> Symptom:
        return self.row.symptom or (Symptom.CRASH if self.row.status == "crash" else Symptom.VALUE)

    @property
    def values(self) -> Values:
        regime = REGIMES.get(self.case.regime)
        if regime and regime.non_finite:
            return Values.NON_FINITE
        return Values.ORDINARY if regime and regime.tame else Values.HARD

    @property
    def line(self) -> str:
        """An exception's class and first line, without what the harness put around them."""
        line = "".join(takewhile(str.isprintable, (self.row.message or "").partition(" (at ")[0]))
        start = re.search(r"\w*(Error|Exception): ", line)
        return line[start.start() :] if start else line

    @cached_property
    def pieces(self) -> list[str]:
        """The line's wording and its particulars in turn: numbers, quoted text, dtypes and the op's name."""
        names = "|".join([*DTYPES, re.escape(self.row.op)])
        pieces = re.split(rf"""((?<!\w){NUMBERS}|(?<!\w)(?:'[^']*'|"[^"]*")|\b(?:{names})\b)""", self.line)
        room = _LONGEST
        for index in range(0, len(pieces), 2):
            if len(pieces[index]) >= room:
                return [*pieces[:index], pieces[index][:room]]
            room -= len(pieces[index])
        return pieces

    @property
    def wording(self) -> tuple[str, ...]:
        return tuple(self.pieces[::2])

    @property
    def is_lack(self) -> bool:
        return self.symptom is Symptom.EXCEPTION and bool(_LACKING.search(self.line))


def by_cause(
    failures: Sequence[Failure], passing: Iterable[Row], ops: Mapping[str, OpInfo]
) -> list[list[Failure]]:
    """The distinct faults of each op, joined where they look alike."""
    groups: defaultdict[Hashable, list[Failure]] = defaultdict(list)
    cells: defaultdict[str, list[Row]] = defaultdict(list)
    for failure in failures:
        if failure.is_lack:
            groups["lack", failure.wording].append(failure)
        else:
            cells[failure.row.op].append(failure.row)
    for row in (row for row in passing if row.op in cells):
        cells[row.op].append(row)
    of_row = {id(failure.row): failure for failure in failures}
    for op, rows in sorted(cells.items()):
        for fault in by_fault(rows):
            for members in _by_width([of_row[id(row)] for row in fault]):
                groups[_signature(members, ops.get(op, OpInfo()).family)] += members
    return list(groups.values())


def likely_cause(failures: Sequence[Failure]) -> str | None:
    counts = Counter(failure.row.cause for failure in failures if failure.row.cause)
    return next((cause for cause, n in counts.most_common(1) if n >= _LEADING * len(failures)), None)


def _by_width(fault: list[Failure]) -> list[list[Failure]]:
    """A tensor may be wrong for one reason in 16 bits, and for another in float64."""
    parts: defaultdict[str, list[Failure]] = defaultdict(list)
    for failure in fault:
        parts[_width(failure.case.dtype)].append(failure)
    errors = {
        cause: max((d.error or 0 for failure in part for d in failure.row.defects or ()), default=0)
        for part in parts.values()
        if (cause := likely_cause(part))
    }
    are_apart = errors and 0 < _APART * min(errors.values()) < max(errors.values())
    return list(parts.values()) if are_apart else [fault]


def _signature(members: list[Failure], family: str) -> Hashable:
    """Faults are one group if this is the same."""
    first = members[0]
    if first.symptom is Symptom.EXCEPTION:
        return first.wording
    if first.row.check is Check.INVALID:
        return first.symptom, family
    values = {failure.values for failure in members}
    widths = frozenset(_width(failure.case.dtype) for failure in members)
    if values == {Values.NON_FINITE}:
        return first.symptom, family, Values.NON_FINITE
    if first.symptom not in _VALUES:
        return first.symptom, widths, "" if first.symptom is Symptom.DTYPE else family
    cause = likely_cause(members)
    # Hard values break a kernel in too many ways to join ops that have little in common.
    if cause in (Cause.OVERFLOW, Cause.OUT_OF_RANGE) or not (cause or Values.ORDINARY in values):
        return family, widths, Values.HARD
    if cause:
        return cause, widths == {"narrow"}
    # With no likely cause, only the same few dtypes speak for one fault.
    return first.row.op if "float32" in widths else (family, widths)


def _width(dtype: str) -> str:
    return "narrow" if is_narrow(dtype) else dtype
