"""What an op's other verdicts would hide: values of its params, and whole checks, that have none."""

import functools
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from opconform import ids
from opconform.checks import VALUE_CHECKS, Check
from opconform.errors import InputError
from opconform.report.text import plural
from opconform.results import VERDICTS, BackendInfo, OpInfo, Results, Row

# More would not fit a notice.
MOST_LISTED = 8

# A param's name, and a value as ids spell it.
_Setting = tuple[str, str]
_Params = Mapping[str, list[Any]]


def gaps(results: Results) -> Iterator[str]:
    cells: defaultdict[tuple[str, str], list[Row]] = defaultdict(list)
    for row in results.results:
        if row.case and row.check in VALUE_CHECKS and row.op in results.ops:
            cells[row.backend, row.op].append(row)
    lacking: defaultdict[str, list[str]] = defaultdict(list)
    unjudged: set[str] = set()
    for (backend, op), rows in cells.items():
        params = results.ops[op].params
        refused = _refused(rows, results.backends.get(backend, BackendInfo()))
        others = (row for row in rows if row.status != "unsupported")
        if found := _only_in(refused, others, params, _unnamed(results.ops[op], backend)):
            lacking[backend].append(f"{op} ({found})")
        unjudged.update(f"{op} {part}" for part in _unjudged(rows, params))
    for backend, ops in lacking.items():
        count = plural(len(ops), "op")
        yield f"{backend} covers only part of the params of {count}. Not checked: {_some(ops)}."
    if unjudged:
        listed = _some(sorted(unjudged))
        yield f"Not checked, since the reference is NaN or ill-conditioned in every case: {listed}."


def left_out(results: Results) -> Iterator[str]:
    cases: defaultdict[str, defaultdict[str, set[str]]] = defaultdict(lambda: defaultdict(set))
    for row in results.results:
        if row.left_out:
            cases[row.backend][row.left_out].add(row.case)
    for backend, kinds in cases.items():
        listed = [f"{kind} ({plural(len(found), 'case')})" for kind, found in sorted(kinds.items())]
        yield f"{backend} leaves out {'; '.join(listed)}."


def too_large(results: Results) -> Iterator[str]:
    refused = {row.case or row.op: row.message for row in results.results if row.too_large}
    if refused:
        listed = _some([f"{case}: {why}" for case, why in refused.items()])
        advice = "Run on a larger machine, or bound the sizes with `leave_out` in the backend's file."
        yield f"Not checked, for want of memory: {listed}. {advice}"


def _refused(rows: Sequence[Row], backend: BackendInfo) -> list[Row]:
    """A dtype or check that the backend lacks altogether says nothing about params."""
    checks, dtypes = {row.check for row in rows if row.status in VERDICTS}, backend.settings.get("dtypes")
    return [
        row
        for row in rows
        if row.status == "unsupported"
        and row.check in checks
        and (not isinstance(dtypes, list) or row.dtype in dtypes)
    ]


def _unnamed(op: OpInfo, backend: str) -> set[_Setting]:
    """Whether or not the tier drew them."""
    bindings = [binding for binding in op.bindings if binding.backend == backend]
    names = (name for name in op.params if bindings and all(name in found.unnamed for found in bindings))
    return {(name, ids.spell(value)) for name in names for value in op.params[name][1:]}


def _unjudged(rows: Sequence[Row], params: _Params) -> Iterator[str]:
    """The checks, and the values of params, of which no element could be judged."""
    blind = [row for row in rows if row.status == "inconclusive" and row.elements and not row.judged]
    if not blind:
        return
    judged = [row for row in rows if row.judged or row.status in VERDICTS]
    yield from {row.check for row in blind} - {row.check for row in judged}
    forward = [row for row in blind if row.check is Check.FORWARD]
    if found := _only_in(forward, judged, params, set()):
        yield f"({found})"


def _only_in(rows: Sequence[Row], others: Iterable[Row], params: _Params, certain: set[_Setting]) -> str:
    """In words, the `certain` values, and the listed ones that `rows` have and `others` do not."""
    if not rows:
        return _words(certain, params)
    listed = {name: list(map(ids.spell, values)) for name, values in params.items() if values}

    def settings(case: str) -> set[_Setting]:
        every = {name: values[0] for name, values in listed.items()} | dict(_off_default(case))
        return {(name, value) for name, value in every.items() if value in listed.get(name, ())}

    seen = set().union(*map(settings, {row.case for row in others}))
    blamed = set(certain)
    # A case with several unseen values is put down to those that stand alone elsewhere.
    for unseen in sorted((settings(case) - seen for case in sorted({row.case for row in rows})), key=len):
        if seen and unseen.isdisjoint(blamed):
            blamed |= unseen
    return _words(blamed, params)


def _words(settings: set[_Setting], params: _Params) -> str:
    by_name = {name: [v for v in map(ids.spell, params[name]) if (name, v) in settings] for name in params}
    return ", ".join(f"{name}={' or '.join(values)}" for name, values in by_name.items() if values)


# Each backend has the same cases, and each format asks again.
@functools.lru_cache(maxsize=1 << 16)
def _off_default(case: str) -> tuple[_Setting, ...]:
    try:
        return tuple((name, ids.spell(value)) for name, value in ids.parse(case).settings.items())
    except InputError:
        # Another tool's file may name its cases otherwise.
        return ()


def _some(names: Sequence[str]) -> str:
    more = [f"and {len(names) - MOST_LISTED:,} more"] * (len(names) > MOST_LISTED)
    return "; ".join([*names[:MOST_LISTED], *more])
