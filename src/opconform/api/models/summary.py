"""A model's report as text: each op at fault, then what was not judged, then what was."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import PurePath

from opconform.api.models.outcomes import Outcome
from opconform.api.models.recorded import Kind, Run
from opconform.checks import CHECKS, Symptom
from opconform.report.fault_text import headline
from opconform.report.faults import find_faults
from opconform.report.items import counted
from opconform.report.text import clip, evidence, place_of, plain, plural
from opconform.results import FAILURES, VERDICTS, Row

_MOST_LISTED = 6
_MOST_LINES = 3
_LONGEST_REASON = 300

Found = tuple[Outcome, Row]


def summary(run: Run, outcomes: Sequence[Outcome], is_ok: bool, shortfalls: Sequence[str]) -> str:
    by_op: defaultdict[str, list[Found]] = defaultdict(list)
    for outcome, row in _rows(outcomes):
        if row.status in FAILURES:
            by_op[row.op].append((outcome, row))
    calls = [outcome for outcome in outcomes if not outcome.is_part]
    judged = sum(outcome.is_judged for outcome in calls)
    verdict = f"no fault in {plural(judged, 'call')}" + f", and {len(calls) - judged:,} not judged" * (
        judged < len(calls)
    )
    if not is_ok:
        verdict = f"{plural(len(by_op), 'op')} at fault" if by_op else "not shown to conform"
    compiled = f", compiled with {run.compiler}" if run.compiler else ""
    sections = [
        [f"{run.name} on {run.device}{compiled}: {verdict}"],
        *(_fault(failures, outcomes) for failures in by_op.values()),
        list(shortfalls),
        list(_unjudged(calls)),
        [*run.notices, *_self_defined(calls)],
        list(_tallies(calls)),
    ]
    return "\n\n".join(plain("\n".join(lines)) for lines in sections if lines)


def _rows(outcomes: Iterable[Outcome]) -> Iterator[Found]:
    return ((outcome, row) for outcome in outcomes for row in outcome.rows)


def _fault(failures: Sequence[Found], outcomes: Sequence[Outcome]) -> list[str]:
    """The first call that shows it, and where else it shows."""
    first, row = failures[0]
    wrong = list(dict.fromkeys(outcome for outcome, _ in failures))
    count = sum(o.call.op == row.op and any(r.status in VERDICTS for r in o.rows) for o in outcomes)
    (fault,) = find_faults([row])
    what = "it changes an input" if row.symptom is Symptom.CHANGED else headline(fault)
    lines = [
        f"first in call {first.settings['call']}, {place_of(row)}",
        *(f"  {line}" for line in [first.call.text, *evidence(_brief(row))] if line.strip()),
        *([f"likely cause: {row.cause}"] if row.cause else []),
        f"wrong in {len(wrong)} of its {plural(count, 'judged call')}: {_modules(wrong)}",
        f'to get its tensors: report.case("{row.case}")',
    ]
    return [f"{first.call.label} {row.check}: {what}", *(f"  {line}" for line in lines)]


def _brief(row: Row) -> Row:
    """The rest is in `rows`. An exception's traceback is that of the replay, and says less than `source`."""
    lines = (row.message or "").splitlines()[:_MOST_LINES]
    return replace(row, message="\n".join(clip(line, _LONGEST_REASON) for line in lines), traceback=None)


def _modules(outcomes: Iterable[Outcome]) -> str:
    names = dict.fromkeys(outcome.call.module or "the model itself" for outcome in outcomes)
    return _first_few(list(names), "module")


def _first_few(names: Sequence[str], noun: str) -> str:
    more = len(names) - _MOST_LISTED
    return ", ".join(names[:_MOST_LISTED]) + f" and {plural(more, f'other {noun}')}" * (more > 0)


def _unjudged(calls: Sequence[Outcome]) -> Iterator[str]:
    groups: defaultdict[tuple[str, str], list[Found]] = defaultdict(list)
    for outcome, row in _rows(calls):
        if row.status not in VERDICTS:
            groups[clip((row.message or "").partition("\n")[0], _LONGEST_REASON), row.status].append(
                (outcome, row)
            )
    for (reason, _), found in groups.items():
        (first, row), outcomes = found[0], dict.fromkeys(outcome for outcome, _ in found)
        counts = Counter(outcome.call.label for outcome in outcomes)
        ops = [f"{label} ({plural(count, 'call')})" for label, count in counts.items()]
        checks = " and ".join(check for check in CHECKS if any(row.check == check for _, row in found))
        yield f"not judged: {reason}"
        yield f"  {checks} of {_first_few(ops, 'op')}"
        yield f"  first in call {first.settings['call']}, {place_of(row)}"


def _self_defined(calls: Sequence[Outcome]) -> Iterator[str]:
    custom = (
        o.call.label for o, row in _rows(calls) if o.call.kind is Kind.CUSTOM_OP and row.status == "pass"
    )
    for label in dict.fromkeys(custom):
        yield f"{label} was judged against its own CPU code, which only `opconform.check` can test"


def _tallies(calls: Sequence[Outcome]) -> Iterator[str]:
    floats = [outcome for outcome in calls if outcome.is_float]
    yield (
        f"{plural(len(calls), 'distinct call')}; {sum(outcome.is_judged for outcome in floats):,} "
        f"of the {len(floats):,} on floats were judged in every check"
    )
    for check in CHECKS:
        if rows := [row for _, row in _rows(calls) if row.check == check]:
            yield f"{check}: {counted(rows)}"


def listing(outcomes: Sequence[Outcome]) -> str:
    checks = [check for check in CHECKS if any(row.check == check for _, row in _rows(outcomes))]
    table = [["call", *checks, "op", "times", "module", "source"]]
    for outcome in outcomes:
        call, statuses = outcome.call, {row.check: row.status for row in outcome.rows}
        table.append(
            [
                ".".join(map(str, outcome.settings.values())),
                *(statuses.get(check, "-") for check in checks),
                *(call.label, str(call.times), call.module or "-", PurePath(call.source).name),
            ]
        )
    widths = [max(map(len, column)) for column in zip(*table)]
    return plain("\n".join("  ".join(map(str.ljust, line, widths)).rstrip() for line in table))
