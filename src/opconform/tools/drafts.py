"""From failing rows to the narrowest matches and symptoms that cover them."""

import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import takewhile
from typing import Any

from opconform import ids
from opconform.checks import Symptom, Variant
from opconform.errors import InputError
from opconform.report.text import plural
from opconform.results import FAILURES, OpInfo, Row

# A ceiling leaves room for another seed or processor, and none for a fault of another order.
HEADROOM = 2
LONGEST_PATTERN = 120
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


def draft(rows: Sequence[Row], ops: Mapping[str, OpInfo]) -> tuple[list[Draft], list[str]]:
    """A draft for each op and symptom of one backend's failures, and why any failure got none."""
    failed = {row.op for row in rows if row.status in FAILURES}
    passes: dict[str, list[Point]] = {op: [] for op in failed}
    groups: dict[tuple[str, str, str], list[tuple[Row, Point]]] = {}
    skipped: dict[str, int] = {}
    for row in rows:
        if row.op not in failed or row.status not in (*FAILURES, "pass"):
            continue
        point, symptom = _point(row, ops.get(row.op, OpInfo())), _symptom(row)
        if row.status == "pass":
            passes[row.op] += [point] if point else []
        elif point and symptom:
            groups.setdefault((row.op, *symptom), []).append((row, point))
        else:
            skipped[row.op] = skipped.get(row.op, 0) + 1

    drafts = []
    for (op, kind, pattern), members in sorted(groups.items()):
        failures, points = [row for row, _ in members], [point for _, point in members]
        checks = {row.check for row in failures}
        name = "-".join([op, *(checks if len(checks) == 1 else ()), kind]).replace("_", "-")
        match = [_match(op, box, passes[op], ops.get(op, OpInfo())) for box in _boxes(points, passes[op])]
        example = min(failures, key=lambda row: (len(row.case), row.case))
        drafts.append(Draft(name, match, _symptoms(kind, pattern, failures), example, len(failures)))
    why = "for want of a readable case id, a symptom or a finite ratio"
    return drafts, [
        f"no draft for {plural(count, 'failure')} of {op}, {why}." for op, count in skipped.items()
    ]


def _point(row: Row, info: OpInfo) -> Point | None:
    try:
        case = ids.parse(row.case)
    except InputError:
        return None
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


def _symptom(row: Row) -> tuple[str, str] | None:
    """Its kind, and for an exception a pattern: the first line, with any numbers for its numbers."""
    kind = str(row.symptom or (Symptom.CRASH if row.status == "crash" else Symptom.VALUE))
    if kind == Symptom.EXCEPTION:
        line = "".join(takewhile(str.isprintable, (row.message or "").partition(" (at ")[0]))
        # A newline stands for a number while the line is cut and escaped.
        line = re.sub(r"(?<!\w)\d+", "\n", line)[:LONGEST_PATTERN]
        pattern = re.sub(r"[\\.^$*+?{}\[\]|()]", r"\\\g<0>", line).replace("\n", r"\d+")
        return (kind, pattern) if line.strip() else None
    return None if kind == Symptom.VALUE and not _ceiling([row]) else (kind, "")


def _ceiling(rows: list[Row]) -> float | None:
    ratios = [row.ratio for row in rows if row.ratio and 1 < row.ratio < 1e307]
    return float(f"{HEADROOM * max(ratios):.2g}") if ratios else None


def _symptoms(kind: str, pattern: str, rows: list[Row]) -> dict[str, Any]:
    shown: dict[str, Any] = {} if kind == Symptom.VALUE else {kind: pattern or True}
    return shown | ({"max_ratio": ceiling} if (ceiling := _ceiling(rows)) else {})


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


def _match(op: str, box: list[Point], passes: list[Point], info: OpInfo) -> dict[str, Any]:
    """Only values that were seen to fail. A param that failed at each of its values is left free."""
    declared = {f"{name}=": set(map(_literal, values)) for name, values in info.params.items()}
    span = {name: sorted(values) for name, values in _span(box).items() if values != declared.get(name)}
    match: dict[str, Any] = {"op": op} | {name: span[name] for name in FIELDS}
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
