"""index.html: the results as data, with the style and scripts of assets/ inlined."""

import html
import json
import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from string import Template
from typing import Any

from opconform.checks import CHECKS
from opconform.dtypes import NAMES
from opconform.ids import spell
from opconform.report import meanings, standards
from opconform.report.diff import Changes, grouped
from opconform.report.fault_text import headline
from opconform.report.faults import Fault, find_faults, new_first
from opconform.report.items import LETTERS, backend_order, counted, op_order, unbound
from opconform.report.notices import LONGEST, notices, stale_deviations
from opconform.report.packing import encode, pack_column, pack_json, pack_notes, pack_ratios
from opconform.report.text import (
    DERIVATIVES,
    REPORT_CALLS,
    all_specs_option,
    backend_option,
    clip,
    run_options,
    spec_option,
)
from opconform.report.verdict import verdict_of
from opconform.results import STATUSES, BackendInfo, OpInfo, Results, Row, RunInfo, Shapes

ASSETS = Path(__file__).with_name("assets")
# They share one scope, in this order.
MODEL = ("dom", "data", "address", "place", "case", "search", "select", "facets")
VIEWS = ("filters", "overview", "resolution", "matrix", "row", "cell", "op", "tables", "main")
# The fields that go into the page as they are.
_COPIED = "variant case known host run symptom rule cause resolution layout_reached composed inner"
# Of a fault's message, on the first view. Its row has the rest.
_LONGEST_EVIDENCE = 240
_NARROWING = {"ops": "op", "excluded": "exclude", "checks": "check", "dtypes": "dtype", "cases": "case"}


def render(results: Results, changes: Changes | None = None) -> str:
    data = json.dumps(_data(results, changes), separators=(",", ":"), allow_nan=False)
    return Template(_asset("page.html")).substitute(
        counts=html.escape(counted(results.results)),
        style=_asset("page.css"),
        # Without a "<", nothing in the data can end its script element.
        data=data.replace("<", "\\u003c"),
        script="\n".join(_asset(f"{name}.js") for name in MODEL + VIEWS),
    )


def _asset(name: str) -> str:
    return (ASSETS / name).read_text(encoding="utf-8")


def _data(results: Results, changes: Changes | None) -> dict[str, Any]:
    ops, backends = op_order(results), backend_order(results)
    new = [change.row for change in changes.new_failures] if changes else []
    faults = new_first(find_faults(results.results), new)
    verdict, stale = verdict_of(results, faults, changes), stale_deviations(results)
    reasons = [clip(reason, 4 * LONGEST) for reason in verdict.reasons]
    lacking = unbound(results)
    return {
        "letters": list(LETTERS.values()),
        "words": {"regimes": meanings.REGIMES, "layouts": meanings.LAYOUTS, "derivatives": DERIVATIVES},
        "verdict": asdict(verdict) | {"reasons": reasons},
        "notices": [notice for notice in notices(results) if notice not in reasons],
        "backends": [_backend(name, results) for name in backends],
        "ops": [_op(op, results) | {"unbound": [b for b in backends if (op, b) in lacking]} for op in ops],
        "runs": [_run(run) for run in results.runs],
        "deviations": [asdict(known) | {"stale": known in stale} for known in results.deviations],
        "changes": changes and _changes(changes),
        "coverage": _coverage(results),
    } | _rows(results, ops, backends, faults, changes)


def _rows(
    results: Results, ops: list[str], backends: list[str], faults: Sequence[Fault], changes: Changes | None
) -> dict[str, Any]:
    # In this order the columns compress well, and an item's rows stand together.
    rows = sorted(results.results, key=lambda row: (row.op, row.backend, row.check))
    sections = changes.sections if changes else {}
    changed = {id(row): (title, note) for title, section in sections.items() for row, note in section}
    marked = {i: changed[id(row)] for i, row in enumerate(rows) if id(row) in changed}

    encoded = {
        "op": encode([row.op for row in rows], ops),
        "backend": encode([row.backend for row in rows], backends),
        "check": encode([row.check for row in rows], CHECKS),
        "status": encode([row.status for row in rows], STATUSES),
        "dtype": encode([row.dtype for row in rows], ["", *NAMES]),
        "change": encode([marked[i][0] if i in marked else "" for i in range(len(rows))], ["", *sections]),
        "place": encode([row.call and (row.module, row.source, row.call) for row in rows]),
        "judged": encode([(row.judged, row.elements) for row in rows]),
        "fault": _faults(rows, faults),
    }
    encoded |= {field: encode([getattr(row, field) for row in rows]) for field in _COPIED.split()}
    # JSON has no inf or NaN, which another tool may have written.
    sizes, places = encoded["resolution"]
    encoded["resolution"] = [size if size and 0 < size < math.inf else None for size in sizes], places

    urgent = {id(change.row) for change in changes.new_failures} if changes else set()
    urgent |= {id(fault.smallest) for fault in faults}
    notes = {i: note for i, (_, note) in marked.items()}
    texts, details = pack_notes(rows, notes, {i for i, row in enumerate(rows) if id(row) in urgent})
    columns = {field: places for field, (_, places) in encoded.items()}
    columns |= {"text": texts.places, "detail": details.places}
    shapes = _shapes(results)
    return {
        "values": pack_json({field: values for field, (values, _) in encoded.items()}),
        "columns": {field: pack_column(places) for field, places in columns.items()},
        "ratios": pack_ratios(rows),
        "texts": texts.tables.get(""),
        "details": [details.tables.get(op) for op in ops],
        "shapes": [pack_json(shapes[op]) for op in ops],
    }


def _coverage(results: Results) -> dict[str, Any]:
    """For each list: its ops, the specs of each name, and by backend a digit for each op's state."""
    digits = {state: str(index) for index, state in enumerate(standards.STATES)}
    names, found = {op: info.names for op, info in results.ops.items()}, standards.of_report(results)
    lists = [
        {
            "title": ops.title,
            "source": ops.source.replace("`", ""),
            "ops": ops.ops,
            "reasons": ops.left_out,
            "specs": ops.specs(names),
            "states": {
                name: "".join(map(digits.__getitem__, by_op.values()))
                for name, by_op in found[ops.title].items()
            },
        }
        for ops in map(standards.shipped_list, standards.LISTS)
        if ops.title in found
    ]
    return {"states": list(standards.STATES.items()), "lists": lists}


def _faults(rows: Sequence[Row], faults: Sequence[Fault]) -> tuple[list[Any], list[int]]:
    """As `encode` gives a column. The first value stands for no fault."""
    numbers = {id(row): number for number, fault in enumerate(faults, 1) for row in fault.rows}
    places = {id(row): place for place, row in enumerate(rows) if id(row) in numbers}
    values = [
        {
            "smallest": places[id(fault.smallest)],
            "headline": headline(fault),
            "evidence": clip((fault.smallest.message or "").partition("\n")[0], _LONGEST_EVIDENCE),
            "checks": fault.checks,
            "cause": fault.cause,
            "common": list(map(str, fault.common)),
        }
        for fault in faults
    ]
    return [None, *values], [numbers.get(id(row), 0) for row in rows]


def _shapes(results: Results) -> defaultdict[str, dict[str, Shapes]]:
    """By op and case."""
    found: defaultdict[str, dict[str, Shapes]] = defaultdict(dict)
    for row in results.results:
        if row.case in results.shapes:
            found[row.op][row.case] = results.shapes[row.case]
    return found


def _spelt(info: dict[str, Any]) -> dict[str, Any]:
    settings = {name: v if isinstance(v, str) else spell(v) for name, v in info["settings"].items()}
    return info | {"settings": settings}


def _run(run: RunInfo) -> dict[str, Any]:
    # As text, since JavaScript would round a seed past 2^53.
    numbers = {"seed": str(run.seed), "seconds": f"{run.seconds:,.1f} s" if run.seconds else ""}
    command = {"options": run_options(run), "specs": all_specs_option(run)}
    command["call"] = REPORT_CALLS.get(run.function, "")
    return _spelt(asdict(run)) | numbers | command | {"selection": _selection(run)}


def _selection(run: RunInfo) -> str:
    """The options that narrowed it."""
    given = {flag: run.settings.get(name) for name, flag in _NARROWING.items()}
    lists = {flag: values for flag, values in given.items() if isinstance(values, list)}
    lead = "" if run.function else "--"
    words = (f"{lead}{flag} {', '.join(map(str, values))}" for flag, values in lists.items())
    return clip("; ".join(words), LONGEST)


def _backend(name: str, results: Results) -> dict[str, Any]:
    info = _spelt(asdict(results.backends.get(name, BackendInfo())))
    return info | {"name": name, "option": backend_option(name, results)}


def _op(name: str, results: Results) -> dict[str, Any]:
    info = results.ops.get(name, OpInfo())
    params = {param: [spell(value) for value in values] for param, values in info.params.items()}
    return asdict(info) | {"name": name, "params": params, "option": spec_option(name, results)}


def _changes(changes: Changes) -> dict[str, Any]:
    def line(row: Row, note: str, size: int) -> dict[str, Any]:
        place = dict(zip(("op", "backend", "check", "variant", "case"), row.key))
        return place | {"note": note, "size": size, "counts": changes.counts[row.key[:3]]}

    sections = {
        title: [line(*example, size) for example, size in grouped(section)]
        for title, section in changes.sections.items()
    }
    return {"baseline": changes.baseline, "headline": changes.headline, "sections": sections}
