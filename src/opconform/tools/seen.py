"""The record of which known deviations a run has shown, on which backend and in which ops."""

from collections.abc import Sequence
from pathlib import Path

import yaml
from pydantic import TypeAdapter

from opconform import results
from opconform.errors import InputError
from opconform.files import shipped
from opconform.spec import document
from opconform.spec.backend import Backend
from opconform.spec.model import Model, validate

SHIPPED_RECORD = shipped("adapters") / "seen.yaml"
HEADER = "# The known deviations that runs have shown. Written by `opconform findings --record`.\n"


class Seen(Model):
    """What one backend has shown."""

    versions: dict[str, str]
    """Of the packages that it ran with; the framework's comes first."""
    entries: dict[str, list[str]]
    """For each entry's id, the ops in which it explained a failure."""


Record = dict[str, Seen]
_RECORD = TypeAdapter(Record)


def read(path: Path) -> Record:
    source = document.read(path)
    return validate(_RECORD, source) if source.data else {}


def dumps(record: Record) -> str:
    data = _RECORD.dump_python(dict(sorted(record.items())))
    return HEADER + yaml.safe_dump(data, default_flow_style=None, sort_keys=False, width=120)


def refreshed(record: Record, path: Path, backends: Sequence[Backend]) -> Record:
    """With what the results at `path` show."""
    run = results.load(path)
    # A backend that never started has no versions.
    ran = [b for b in backends if b.name in run.backends and run.backends[b.name].versions]
    if not ran:
        raise InputError(f"{path}: none of the page's backends ran here; name one that did with --backend")
    return record | {backend.name: _seen(backend, run, record.get(backend.name)) for backend in ran}


def _seen(backend: Backend, run: results.Results, before: Seen | None) -> Seen:
    versions = {
        name: version for name, version in run.backends[backend.name].versions.items() if name != "python"
    }
    shown = {
        (row.known, row.op) for row in run.results if row.backend == backend.name and row.status == "known"
    }
    # No one run draws every case, so earlier runs count too, but only for the same packages.
    if before and before.versions == versions:
        shown |= {(entry, op) for entry, ops in before.entries.items() for op in ops}
    entries = {d.id: sorted(op for entry, op in shown if entry == d.id) for d in backend.deviations}
    return Seen(versions=versions, entries={entry: ops for entry, ops in sorted(entries.items()) if ops})
