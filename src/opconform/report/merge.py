"""Several results files, of shards or of machines, as one."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from opconform.report.items import RANK, error_size
from opconform.report.parts import with_roles
from opconform.results import (
    FORMAT,
    BackendInfo,
    DeviationInfo,
    OpInfo,
    Results,
    Row,
    RunInfo,
    Shapes,
    add_shapes,
)

ABSENT = ("not_run", "unavailable")


def merge(parts: Sequence[Results]) -> Results:
    """The worst row of each key wins; `not_run` and `unavailable` rank below every other status."""
    parts = [with_roles(part) for index, part in enumerate(parts) if part not in parts[:index]]
    runs: list[RunInfo] = []
    shapes: dict[str, Shapes] = {}
    rows: dict[tuple[str, str, str, str, str], Row] = {}
    ran = [{row.key[:3] for row in part.results if row.status not in ABSENT} for part in parts]
    for index, part in enumerate(parts):
        elsewhere = set().union(*ran[:index], *ran[index + 1 :])
        own = part.runs or [RunInfo()] * (len(parts) > 1)
        for row in part.results:
            if not row.case and row.status in ABSENT and row.key[:3] in elsewhere:
                continue
            if row.key not in rows or _badness(row) > _badness(rows[row.key]):
                rows[row.key] = _attributed(row, own, len(runs)) if len(parts) > 1 else row
        runs += own
        add_shapes(shapes, part.shapes)
    backends = dict.fromkeys(name for part in parts for name in part.backends)
    ops = dict.fromkeys(name for part in parts for name in part.ops)
    return Results(
        FORMAT,
        list(rows.values()),
        runs,
        {name: _backend([p.backends[name] for p in parts if name in p.backends]) for name in backends},
        {name: _op([p.ops[name] for p in parts if name in p.ops]) for name in ops},
        _deviations(known for part in parts for known in part.deviations),
        shapes,
    )


def _badness(row: Row) -> tuple[int, float, bool]:
    return -RANK[row.status], error_size(row), bool(row.layout_reached)


def _attributed(row: Row, runs: list[RunInfo], offset: int) -> Row:
    index = row.run if row.run is not None and 0 <= row.run < len(runs) else 0
    return replace(row, run=offset + index, host=row.host or runs[index].host or None)


def _backend(infos: list[BackendInfo]) -> BackendInfo:
    """Where machines differ in version or device, the column names them all."""
    infos = [info for info in infos if not info.unavailable] or infos

    def each(values: Iterable[str]) -> str:
        return " | ".join(dict.fromkeys(part for value in values if value for part in value.split(" | ")))

    packages = dict.fromkeys(package for info in infos for package in info.versions)
    return replace(
        infos[0],
        versions={package: each(info.versions.get(package, "") for info in infos) for package in packages},
        device=each(info.device for info in infos),
    )


def _op(infos: list[OpInfo]) -> OpInfo:
    bindings = {(binding.backend, binding.variant): binding for info in infos for binding in info.bindings}
    # A run from Python knows only its op's name.
    return replace(max(infos, key=lambda info: bool(info.reference)), bindings=list(bindings.values()))


def _deviations(deviations: Iterable[DeviationInfo]) -> list[DeviationInfo]:
    totals: dict[tuple[str, str], DeviationInfo] = {}
    for known in deviations:
        total = totals.setdefault(
            (known.backend, known.id), replace(known, matched=0, passing=0, explained=0, too_wide=0)
        )
        total.matched += known.matched
        total.passing += known.passing
        total.explained += known.explained
        total.too_wide += known.too_wide
        total.narrowed &= known.narrowed
    return list(totals.values())
