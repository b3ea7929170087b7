"""From failing rows to the narrowest matches and symptoms that cover them."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from opconform import ids
from opconform.checks import Variant
from opconform.errors import InputError
from opconform.ids import Case
from opconform.report.text import plural
from opconform.results import FAILURES, OpInfo, Row
from opconform.tools.bounds import bounds_of, is_describable, symptom_of, tighter
from opconform.tools.grouping import Failure, by_cause, likely_cause

FIELDS = ("check", "dtype", "regime", "layout", "gy_layout")

# A row's fields and params, by name. A param's name is followed by "=", and its value is Python text.
Point = dict[str, str]


@dataclass(frozen=True)
class Draft:
    name: str
    match: list[dict[str, Any]]
    symptom: dict[str, Any]
    example: Row
    rows: int
    # The likely cause, or what a row says.
    hint: str
    # The backend says that it lacks something, which is no fault.
    is_lack: bool = False


def draft(rows: Sequence[Row], ops: Mapping[str, OpInfo]) -> tuple[list[Draft], list[str]]:
    """A draft for each seeming cause of one backend's failures, and why any failure got none."""
    failed = {row.op for row in rows if row.status in FAILURES}
    passes: dict[str, list[Point]] = {op: [] for op in failed}
    failures = []
    skipped: Counter[str] = Counter()
    for row in (row for row in rows if row.op in failed and row.status in (*FAILURES, "pass")):
        case = _case(row)
        if row.status == "pass":
            passes[row.op] += [_point(row, case, ops.get(row.op, OpInfo()))] if case else []
        elif case and is_describable(failure := Failure(row, case)):
            failures.append(failure)
        else:
            skipped[row.op] += 1
    why = "for want of a readable case id, a symptom or a finite ratio"
    return [
        _draft(group, passes, ops)
        for group in by_cause(failures, (row for row in rows if row.status == "pass"), ops)
    ], [f"no draft for {plural(count, 'failure')} of {op}, {why}." for op, count in skipped.items()]


def _draft(group: list[Failure], passes: Mapping[str, list[Point]], ops: Mapping[str, OpInfo]) -> Draft:
    is_lack, common = group[0].is_lack, bounds_of(group)
    # Ops whose alternatives are otherwise the same share one.
    alternatives: dict[str, dict[str, Any]] = {}
    for part in _parts(group):
        op, info = part[0].row.op, ops.get(part[0].row.op, OpInfo())
        points = [_point(failure.row, failure.case, info) for failure in part]
        wide = _of_lack(points, passes[op]) if is_lack else None
        for match in (
            [wide] if wide else [_match(box, passes[op], info) for box in _boxes(points, passes[op])]
        ):
            keys = match | tighter(bounds_of(part), common)
            alternatives.setdefault(repr(keys), {"op": []} | keys)["op"].append(op)
    matches = [m | {"op": m["op"][0]} if len(m["op"]) == 1 else m for m in alternatives.values()]
    example = min((failure.row for failure in group), key=lambda row: (len(row.case), row.case))
    hint = group[0].line if is_lack else likely_cause(group) or example.message or ""
    return Draft(_name(group), matches, symptom_of(group), example, len(group), hint, is_lack)


def _name(group: list[Failure]) -> str:
    ops, checks = Counter(f.row.op for f in group), {str(f.row.check) for f in group}
    kind = "unsupported" if group[0].is_lack else Counter(f.symptom for f in group).most_common(1)[0][0]
    words = [
        ops.most_common(1)[0][0],
        *["and-others"] * (len(ops) > 1),
        *(checks if len(checks) == 1 else ()),
        kind,
    ]
    return "-".join(words).replace("_", "-")


def _parts(group: list[Failure]) -> Iterator[list[Failure]]:
    """The failures of each op, with its checks apart where one would loosen another's bounds."""
    checks: defaultdict[str, defaultdict[str, list[Failure]]] = defaultdict(lambda: defaultdict(list))
    for failure in group:
        checks[failure.row.op][failure.row.check].append(failure)
    for of_op in checks.values():
        parts: list[list[Failure]] = []
        for failures in of_op.values():
            if alike := next((part for part in parts if _are_alike(part, failures)), None):
                alike += failures
            else:
                parts.append(failures)
        yield from parts


def _are_alike(some: list[Failure], others: list[Failure]) -> bool:
    joined = bounds_of(some + others)
    return all("max_error" not in tighter(bounds_of(each), joined) for each in (some, others))


def _of_lack(points: list[Point], passes: list[Point]) -> dict[str, Any] | None:
    """A lack does not depend on the values, so whole checks and dtypes are matched, if no row passes."""
    span = {name: sorted(_span(points)[name]) for name in ("check", "dtype")}
    return None if any(all(point[name] in span[name] for name in span) for point in passes) else span


def _case(row: Row) -> Case | None:
    try:
        return ids.parse(row.case)
    except InputError:
        return None


def _point(row: Row, case: Case, info: OpInfo) -> Point:
    params = {name: case.settings.get(name, values[0]) for name, values in info.params.items() if values}
    fields = dict(zip(FIELDS, (str(row.check), case.dtype, case.regime, case.layout, case.gy_layout)))
    # These become Python in `when`, and a results file is only data: names are checked, values are literals.
    return (
        fields
        | {"variant": row.variant}
        | {f"{n}=": _literal(v) for n, v in params.items() if n.isidentifier()}
    )


def _literal(value: Any) -> str:
    if isinstance(value, list):
        return f"[{', '.join(map(_literal, value))}]"
    return f"float('{value}')" if isinstance(value, float) and not math.isfinite(value) else repr(value)


def _span(points: list[Point]) -> dict[str, set[str]]:
    return {name: {point[name] for point in points} for name in points[0]}


def _inside(points: list[Point], passes: list[Point]) -> list[Point]:
    span = _span(points)
    return [point for point in passes if all(point[name] in values for name, values in span.items())]


def _boxes(points: list[Point], passes: list[Point]) -> list[list[Point]]:
    """The failures, split until the product of each part's values holds no row that passed."""
    passes = _inside(points, passes)
    splits = [
        [[point for point in points if point[name] == value] for value in sorted(values)]
        for name, values in _span(points).items()
        if passes and len(values) > 1
    ]
    if not splits:
        return [points]
    best = min(splits, key=lambda parts: (sum(len(_inside(part, passes)) for part in parts), len(parts)))
    boxes: list[list[Point]] = []
    for box in (box for part in best for box in _boxes(part, passes)):
        # Parts that need not have been split are joined again.
        if joinable := next((other for other in boxes if not _inside(other + box, passes)), None):
            joinable += box
        else:
            boxes.append(box)
    return boxes


def _match(box: list[Point], passes: list[Point], info: OpInfo) -> dict[str, Any]:
    """Only values that were seen to fail. A param that failed at each of its values is left free."""
    declared = {f"{name}=": set(map(_literal, values)) for name, values in info.params.items()}
    span = {name: sorted(values) for name, values in _span(box).items() if values != declared.get(name)}
    match: dict[str, Any] = {name: span[name] for name in FIELDS}
    failing = [set(Variant.parts_in(variant)) for variant in span["variant"]]
    parts = set().union(*failing)
    if all(failing):
        match["variant"] = sorted(set.intersection(*failing) or parts)
    passing = {
        p["variant"] for p in passes if all(p[name] in span[name] for name in span.keys() - {"variant"})
    }
    if others := {part for variant in passing for part in Variant.parts_in(variant)} - parts:
        match["not_variant"] = sorted(others)
    conditions = [
        f"{name[:-1]} == {values[0]}" if len(values) == 1 else f"{name[:-1]} in ({', '.join(values)})"
        for name, values in span.items()
        if name.endswith("=")
    ]
    return match | ({"when": " and ".join(conditions)} if conditions else {})
