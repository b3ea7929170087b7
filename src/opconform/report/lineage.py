"""Which of one op's failing rows on one backend go back to the same fault."""

import re
import statistics
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from opconform.checks import CHECKS, Cause, Check, Symptom
from opconform.report import traits
from opconform.results import FAILURES, VERDICTS, Row

_WRONG_VALUES = (Symptom.VALUE, Symptom.NON_FINITE)
# After one of these, a later check of the case cannot be expected to work.
_BLOCKING = (Symptom.SHAPE, Symptom.DTYPE, Symptom.EXCEPTION, Symptom.CRASH)
# An exception's class and the start of its text. What follows often holds the case's shapes.
_LEADING_WORDS = 3
# Two estimates of one factor differ by less than this share of its distance from 1.
_SAME_FACTOR = 1 / 4
# A cause that a smaller share of the rows shows may fit those by chance.
_TELLING = 1 / 4


@dataclass(frozen=True)
class _Condition:
    """Something that a failure needs, as an experiment on it has shown."""

    causes: tuple[Cause, ...]
    is_met: Callable[[Row], bool]


_CONDITIONS = (
    _Condition((Cause.STRIDED,), traits.is_strided),
    _Condition((Cause.EARLIER_CALL,), traits.is_second_call),
    _Condition((Cause.OVERFLOW, Cause.OUT_OF_RANGE), traits.has_special_values),
)


@dataclass(frozen=True)
class _Strand:
    """Rows of one check whose worst values are in one tensor, under one condition or none."""

    check: Check
    tensor: str
    condition: _Condition | None
    rows: list[Row]
    # Where this tensor is wrong, the worst or not; and where the check has a verdict.
    cases: set[str]
    tried: set[str]
    # Of each case that was tried.
    dtypes: Mapping[str, str]

    @cached_property
    def _elements(self) -> list[tuple[float, float, float]]:
        worst = (e for row in self.rows if row.detail for e in row.detail.worst)
        triples = ((e.expected, e.actual, e.tolerance) for e in worst)
        return [(float(e), float(a), float(t)) for e, a, t in triples if not isinstance(e, str) and e]

    @cached_property
    def cause(self) -> str | None:
        return usual_cause(self.rows)

    @cached_property
    def factor(self) -> float | None:
        """By which the wrong values are off in most rows, if they are. It is 0 for a missing result."""
        if self.condition or not self._elements or not _most(bool(row.cause) for row in self.rows):
            return None
        found = statistics.median(actual / expected for expected, actual, _ in self._elements)
        return None if self.rules_out(found) else found

    def rules_out(self, factor: float) -> bool:
        fits = [abs(a - factor * e) <= (1 + abs(factor)) * tolerance for e, a, tolerance in self._elements]
        return bool(fits) and not _most(fits)


def tensors_of(row: Row) -> list[str]:
    """Older files name only the worst."""
    return row.tensors or ([row.detail.tensor] if row.detail else [])


def usual_cause(rows: Sequence[Row]) -> str | None:
    causes = Counter(row.cause for row in rows if row.cause)
    return next((text for text, count in causes.most_common(1) if count >= _TELLING * len(rows)), None)


def by_fault(rows: Sequence[Row]) -> list[list[Row]]:
    """`rows` holds the passing ones too."""
    failing = sorted((row for row in rows if row.status in FAILURES), key=lambda r: CHECKS.index(r.check))
    groups: defaultdict[Hashable, list[Row]] = defaultdict(list)
    by_case: defaultdict[str, list[Row]] = defaultdict(list)
    wrong = []
    for row in failing:
        if root := next((earlier for earlier in by_case[row.case] if _blocks(earlier, row)), None):
            groups[_signature(root)].append(row)
        elif row.symptom in _WRONG_VALUES:
            wrong.append(row)
        else:
            groups[_signature(row)].append(row)
            by_case[row.case].append(row)
    return [*groups.values(), *_joined(_strands(wrong, rows))]


def _blocks(earlier: Row, later: Row) -> bool:
    # A variant's call may take a path that the later check does not, so it explains no wrong values.
    is_on_path = not earlier.variant or later.symptom in _BLOCKING
    return earlier.symptom in _BLOCKING and _feeds(earlier.check, later.check) and is_on_path


def _feeds(earlier: Check, later: Check) -> bool:
    """Whether the later check runs the code of the earlier one."""
    if earlier is Check.FORWARD:
        return later is not Check.FORWARD
    return earlier is Check.BACKWARD and later is Check.DOUBLE_BACKWARD


def _signature(row: Row) -> Hashable:
    """What the rows of one fault share, where it is not one of values."""
    match row.symptom:
        case Symptom.EXCEPTION:
            text, _, place = (row.message or "").rpartition(" (at ")
            return place, *re.findall(r"[^\W\d]+", text)[:_LEADING_WORDS]
        case Symptom.CHANGED:
            # Inputs come first, so an input that every check changes hides no change to gy.
            return row.symptom, *tensors_of(row)[-1:]
        case Symptom.ACCEPTED:
            return row.symptom, row.variant
    return row.symptom


def _strands(wrong: Sequence[Row], rows: Sequence[Row]) -> Iterator[_Strand]:
    """An earlier check's come first, and in a check the larger ones."""
    for check in CHECKS:
        dtypes = {row.case: row.dtype for row in rows if row.check == check and row.status in VERDICTS}
        for condition, members in _by_condition([row for row in wrong if row.check == check]):
            by_tensor: defaultdict[str, list[Row]] = defaultdict(list)
            # An older file names no tensor where no single element is wrong.
            usual = statistics.mode([name for row in members for name in tensors_of(row)[:1]] or [""])
            for row in members:
                by_tensor[next(iter(tensors_of(row)), usual)].append(row)
            for tensor, own in sorted(by_tensor.items(), key=lambda item: -len(item[1])):
                cases = {row.case for row in members if tensor in tensors_of(row)} | {r.case for r in own}
                yield _Strand(check, tensor, condition, own, cases, set(dtypes), dtypes)


def _by_condition(rows: list[Row]) -> Iterator[tuple[_Condition | None, list[Row]]]:
    """Experiments often prove nothing. The rows without a cause then go with those that are like them."""
    for condition in _CONDITIONS:
        if any(row.cause in condition.causes for row in rows):
            own, rows = _split(rows, condition)
            yield condition, own
    yield None, rows


def _split(rows: Sequence[Row], condition: _Condition) -> tuple[list[Row], list[Row]]:
    """The rows that need the condition, and the others."""
    # A tensor that is wrong in the same way without the condition has a second fault.
    anyway = {
        (row.symptom, name) for row in rows if not condition.is_met(row) for name in tensors_of(row)[:1]
    }
    own: list[Row] = []
    others: list[Row] = []
    for row in rows:
        is_alike = condition.is_met(row) and not any((row.symptom, n) in anyway for n in tensors_of(row))
        (own if row.cause in condition.causes or is_alike else others).append(row)
    return own, others


def _joined(strands: Iterable[_Strand]) -> list[list[Row]]:
    """Each strand joins the nearest that explains it, so a late check cannot tie two faults together."""
    faults: list[list[_Strand]] = []
    for strand in strands:
        kin = [(other, fault) for fault in faults for other in fault if _explains(other, strand)]
        if not kin:
            faults.append([strand])
        else:
            max(kin, key=lambda pair: _nearness(pair[0], strand))[1].append(strand)
    return [[row for strand in fault for row in strand.rows] for fault in faults]


def _nearness(earlier: _Strand, later: _Strand) -> tuple[bool, bool, int]:
    shared = len(earlier.cases & later.cases)
    return earlier.condition == later.condition, earlier.tensor == later.tensor, shared


def _explains(earlier: _Strand, later: _Strand) -> bool:
    if earlier.condition and (later.condition == earlier.condition or _all_meet(later, earlier)):
        return True
    # Two faults seldom pick the same few cases.
    is_coincident = later.cases <= earlier.cases and not _most(
        case in earlier.cases for case in earlier.tried
    )
    if _differ_in_factor(earlier, later) and not is_coincident:
        return False
    if earlier.cause and earlier.cause == later.cause:
        return True
    is_fed = _feeds(earlier.check, later.check)
    if later.condition and (earlier.condition or not is_fed or not _all_meet(earlier, later)):
        return False
    if is_fed and _shows_in_another_dtype(earlier, later):
        return False
    # A fault shows in what it feeds on the same cases or fewer, and elsewhere on about the same.
    compared = later.cases & earlier.tried if is_fed else earlier.cases | later.cases
    both = earlier.cases & later.cases
    return _most(case in both for case in compared & earlier.tried & later.tried)


def _shows_in_another_dtype(earlier: _Strand, later: _Strand) -> bool:
    """Whether the later is in most cases of a dtype in which the earlier never is."""
    spared = set(earlier.dtypes.values()) - {earlier.dtypes[case] for case in earlier.cases}
    return any(
        _most(case in later.cases for case, own in later.dtypes.items() if own == dtype) for dtype in spared
    )


def _all_meet(strand: _Strand, other: _Strand) -> bool:
    """Whether a strand that proved no condition meets the other's throughout."""
    return bool(other.condition and not strand.condition and all(map(other.condition.is_met, strand.rows)))


def _differ_in_factor(earlier: _Strand, later: _Strand) -> bool:
    first, second = earlier.factor, later.factor
    if later.check is Check.DOUBLE_BACKWARD:
        # It passes through a wrong backward once or twice, and loses some terms where it loses any.
        return False
    if first is not None and second is not None:
        return abs(first - second) > _SAME_FACTOR * max(abs(first - 1), abs(second - 1))
    if earlier.check == later.check:
        return (
            later.rules_out(first) if first is not None else second is not None and earlier.rules_out(second)
        )
    return second == 0 and earlier.check is Check.FORWARD and earlier.rules_out(0)


def _most(answers: Iterable[bool]) -> bool:
    listed = list(answers)
    return 2 * sum(listed) > len(listed)
