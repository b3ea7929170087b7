"""A report as text: each fault, then what was not checked, then what was."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from opconform.api.trial import Trial
from opconform.cases.data import slots
from opconform.report.fault_text import paragraph
from opconform.report.faults import find_faults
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
        *(
            [paragraph(fault, _way_back(by_case[fault.smallest.case], fault.smallest.case))]
            for fault in faults
        ),
        list(shortfalls),
        _by_reason("unsupported", refused),
        _by_reason("left out", ((why, case) for trial in trials for case, why in trial.left_out.items())),
        [line for trial in trials for line in _tallies(trial)],
    ]
    return "\n\n".join(plain("\n".join(lines)) for lines in sections if lines)


def _way_back(trial: Trial, case: str) -> str:
    bound, found = trial.cases[case]
    given = trial.subject.example.tensors
    present = slots(bound.spec, found).items()
    shapes = (
        f"{name} {list(given[name].shape if slot.shape is None else slot.shape)}" for name, slot in present
    )
    return f'its inputs: {", ".join(shapes)}\nto get them: opconform.check(...).case("{case}").args'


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
    order = ("pass", *FAILURES, "inconclusive", "unsupported")
    counts = ", ".join(f"{statuses.count(status)} {status}" for status in order if status in statuses)
    finest = min((row.resolution or math.inf for row in rows if row.status == "pass"), default=math.inf)
    return counts + (f"; an error of {share(finest)} would have shown" if finest < 1 else "")
