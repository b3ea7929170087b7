"""index.html: the results as data, with the style and scripts of assets/ inlined."""

import html
import json
from dataclasses import asdict
from pathlib import Path
from string import Template
from typing import Any

from opconform.checks import CHECKS
from opconform.dtypes import DTYPES
from opconform.ids import spell
from opconform.report.diff import Changes, grouped
from opconform.report.items import LETTERS, backend_order, counted, op_order
from opconform.report.notices import notices
from opconform.report.packing import encode, pack, pack_column, pack_notes, pack_ratios
from opconform.report.parts import incompleteness
from opconform.report.text import backend_option, run_options, share, spec_option
from opconform.results import STATUSES, BackendInfo, OpInfo, Results, Row, RunInfo

ASSETS = Path(__file__).with_name("assets")
# They share one scope, in this order.
MODEL = ("dom", "data", "address", "select", "facets")
VIEWS = ("filters", "matrix", "row", "cell", "op", "tables", "main")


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
    # In this order the columns compress well.
    rows = sorted(results.results, key=lambda row: (row.op, row.backend, row.check))
    sections = changes.sections if changes else {}
    changed = {id(row): (title, note) for title, section in sections.items() for row, note in section}
    marked = {i: changed[id(row)] for i, row in enumerate(rows) if id(row) in changed}

    encoded = {
        "op": encode([row.op for row in rows], ops),
        "backend": encode([row.backend for row in rows], backends),
        "check": encode([row.check for row in rows], CHECKS),
        "status": encode([row.status for row in rows], STATUSES),
        "dtype": encode([row.dtype for row in rows], ["", *DTYPES]),
        "change": encode([marked[i][0] if i in marked else "" for i in range(len(rows))], ["", *sections]),
    }
    for field in ("variant", "case", "known", "host", "run", "symptom", "rule", "layout_reached", "composed"):
        encoded[field] = encode([getattr(row, field) for row in rows])
    encoded["place"] = encode([row.call and (row.module, row.source, row.call) for row in rows])
    encoded["resolution"] = encode([row.resolution and share(row.resolution) for row in rows])
    encoded["judged"] = encode([(row.judged, row.elements) for row in rows])

    new = {id(change.row) for change in changes.new_failures} if changes else set()
    urgent = {i for i in marked if id(rows[i]) in new}
    notes, note_places = pack_notes(rows, {i: note for i, (_, note) in marked.items()}, urgent)
    return {
        "letters": list(LETTERS.values()),
        "notices": notices(results),
        "partial": bool(incompleteness(results)),
        "backends": [_backend(name, results) for name in backends],
        "ops": [_op(name, results) for name in ops],
        "runs": [_run(run) for run in results.runs],
        "deviations": [asdict(known) for known in results.deviations],
        "changes": changes and {"headline": changes.headline, "sections": _sections(changes)},
        "values": pack(json.dumps({field: values for field, (values, _) in encoded.items()}).encode()),
        "columns": {field: pack_column(places) for field, (_, places) in encoded.items()},
        "ratios": pack_ratios(rows),
        "notes": [notes.get(op) for op in ops],
        "notePlaces": pack_column(note_places),
    }


def _spelt(info: dict[str, Any]) -> dict[str, Any]:
    settings = {name: v if isinstance(v, str) else spell(v) for name, v in info["settings"].items()}
    return info | {"settings": settings}


def _run(run: RunInfo) -> dict[str, Any]:
    # As text, since JavaScript would round a seed past 2^53.
    numbers = {"seed": str(run.seed), "seconds": f"{run.seconds:,.1f} s" if run.seconds else ""}
    return _spelt(asdict(run)) | numbers | {"options": run_options(run)}


def _backend(name: str, results: Results) -> dict[str, Any]:
    info = _spelt(asdict(results.backends.get(name, BackendInfo())))
    return info | {"name": name, "option": backend_option(name, results)}


def _op(name: str, results: Results) -> dict[str, Any]:
    info = results.ops.get(name, OpInfo())
    params = {param: [spell(value) for value in values] for param, values in info.params.items()}
    return asdict(info) | {"name": name, "params": params, "option": spec_option(name, results)}


def _sections(changes: Changes) -> dict[str, list[dict[str, Any]]]:
    def place(row: Row) -> dict[str, str]:
        return dict(zip(("op", "backend", "check", "variant", "case"), row.key))

    return {
        title: [place(row) | {"note": note, "size": size} for (row, note), size in grouped(section)]
        for title, section in changes.sections.items()
    }
