"""A report as text: each fault, then what was not checked, then what was."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence

from opconform.api.trial import Trial
from opconform.cases.data import slots
from opconform.cases.regimes import REGIMES
from opconform.report.fault_text import paragraph
from opconform.report.faults import Fault, find_faults
from opconform.report.text import clip, plain, plural, share
from opconform.results import FAILURES, Row

# Of reasons, which may each name a size.
_MOST_LISTED = 5
_LONGEST_REASON = 240


def summary(trials: Sequence[Trial], is_ok: bool, shortfalls: Sequence[str]) -> str:
    example, rows = trials[0].subject.example, [row for trial in trials for row in trial.rows]
    faults = find_faults(rows)
    outcome = (
        "conforms"
        if is_ok
        else f"has {plural(len(faults), 'fault')}"
        if faults
        else "is not shown to conform"
    )
    by_case = {case: trial for trial in trials for case in trial.cases}
    refused = ((row.message or "", row.case) for row in rows if row.status == "unsupported")
    sections = [
        [f"{example.op} {outcome}"],
        *([paragraph(fault, _advice(fault, by_case))] for fault in faults),
        list(shortfalls),
        _by_reason("unsupported", refused),
        _by_reason("left out", ((why, case) for trial in trials for case, why in trial.left_out.items())),
        [line for trial in trials for line in _tallies(trial)],
    ]
    return "\n\n".join(plain("\n".join(lines)) for lines in sections if lines)


def _advice(fault: Fault, by_case: Mapping[str, Trial]) -> str:
    case, trial = fault.smallest.case, by_case[fault.smallest.case]
    bound, found = trial.cases[case]
    given = trial.subject.example.tensors
    shapes = {
        name: given[name].shape if s.shape is None else s.shape
        for name, s in slots(bound.spec, found).items()
    }
    lines = [
        f"its inputs: {', '.join(f'{name} {list(shape)}' for name, shape in shapes.items())}",
        f'to get them: opconform.check(...).case("{case}")',
    ]
    if not any(REGIMES[by_case[row.case].cases[row.case][1].regime].tame for row in fault.rows):
        lines.append("if the kernel is not meant for such values, give its domain in `ranges`")
    return "\n".join(lines)


def _by_reason(label: str, pairs: Iterable[tuple[str, str]]) -> list[str]:
    cases: defaultdict[str, dict[str, None]] = defaultdict(dict)
    for reason, case in pairs:
        cases[clip(reason.partition("\n")[0], _LONGEST_REASON)][case] = None
    lines = [
        f"{label}: {reason}\n  {min(ids, key=len)}"
        + f" and {plural(len(ids) - 1, 'other case')}" * (len(ids) > 1)
        for reason, ids in cases.items()
    ]
    more = len(lines) - _MOST_LISTED
    return lines[:_MOST_LISTED] + [f"{label} for {plural(more, 'other reason')}"] * (more > 0)


def _tallies(trial: Trial) -> Iterator[str]:
    for check in trial.asked.options.selected_checks:
        rows = [row for row in trial.rows if row.check == check]
        yield f"{check} in {trial.subject.dtype}: {_tally(rows)}"


def _tally(rows: list[Row]) -> str:
    statuses = [row.status for row in rows]
    order = ("pass", *FAILURES, "inconclusive", "unsupported", "not_run")
    counts = ", ".join(f"{statuses.count(status)} {status}" for status in order if status in statuses)
    finest = min((row.resolution or math.inf for row in rows if row.status == "pass"), default=math.inf)
    return counts + (f"; an error of {share(finest)} would have shown" if finest < 1 else "")
