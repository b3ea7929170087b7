"""Add drafts of known deviations to the backends' files, keeping all that those hold."""

import json
import re
from collections.abc import Sequence
from contextlib import suppress
from fnmatch import fnmatchcase
from itertools import count
from pathlib import Path
from typing import Any

import yaml
from packaging.version import InvalidVersion, Version

from opconform.errors import InputError, suggest
from opconform.files import PACKAGE, replace_file
from opconform.report.text import clip, plain, plural
from opconform.results import FAILURES, Results, Row, load
from opconform.spec import document
from opconform.spec.backend import Backend, load_backend
from opconform.tools.drafts import Draft, draft


def accept_failures(path: Path, sources: Sequence[str], patterns: Sequence[str], dry_run: bool) -> str:
    """What was done, in words. No file changes unless every one can."""
    results = load(path)
    ops = sorted({row.op for row in results.results})
    if unmatched := [p for p in patterns if not any(fnmatchcase(op, p) for op in ops)]:
        raise InputError(*(f"{path}: no row to accept for --op {p}{suggest(p, ops)}" for p in unmatched))
    rows = [row for row in results.results if any(fnmatchcase(row.op, p) for p in patterns or "*")]
    if not rows:
        raise InputError(f"{path}: no row to accept")
    files: dict[Path, bytes] = {}
    said = []
    for backend in _backends(results, rows, sources, path):
        own = backend.layers[0].document.path
        target = backend.known_file or own.with_name(f"{own.stem}.known.yaml".removeprefix("backend."))
        drafts, skipped = draft([row for row in rows if row.backend == backend.name], results.ops)
        said += [f"{backend.name}: {reason}" for reason in skipped]
        before = files.get(target) or (_content(target) if target.exists() else b"")
        entries = _entries(drafts, _data(target), _versions(backend, results))
        if dry_run or not entries:
            said += [f"# For {target}", *entries] if entries else [f"{backend.name}: nothing new to draft."]
            continue
        if target.resolve().is_relative_to(PACKAGE):
            raise InputError(
                f"{target} belongs to the installed package; run with a backend file of your own "
                f"that has 'extends: {backend.name}', and accept that run"
            )
        files[target] = _appended(target, before, "\n" * bool(before.strip()) + "\n".join(entries))
        if backend.known_file is None:
            files[own] = _appended(own, _content(own), f"known: {_scalar(target.name)}\n")
            said.append(f"{own}: added 'known: {target.name}'.")
        said.append(f"{target}: added {plural(len(entries), 'draft')}. Runs refuse any that has no cause.")
    for file, content in files.items():
        try:
            replace_file(file.resolve(), content)
        except OSError as error:
            raise InputError(f"{file}: {error.strerror}") from None
    return "\n".join(said) or "No failure to accept."


def _backends(results: Results, rows: list[Row], sources: Sequence[str], path: Path) -> list[Backend]:
    """Where to write is asked of the backend's own file, never of the results."""
    failed = dict.fromkeys(row.backend for row in rows if row.status in FAILURES)
    recorded = {name: info.source for name, info in results.backends.items() if info.source}
    backends = [load_backend(recorded.get(source, source)) for source in sources or failed]
    for backend in backends:
        if not any(row.backend == backend.name for row in rows):
            raise InputError(f"{path}: no row of backend '{backend.name}' to accept")
    return backends


def _versions(backend: Backend, results: Results) -> str:
    """A framework's fault belongs to its release; one in the user's own kernels does not."""
    info = results.backends.get(backend.name)
    if not info or not info.versions or not backend.adapters or any(x.lists_bindings for x in backend.layers):
        return ""
    try:
        version = Version(next(iter(info.versions.values())))
    except InvalidVersion:
        return ""
    return f"=={version.major}.{version.minor}.*"


def _entries(drafts: list[Draft], existing: dict[str, Any], versions: str) -> list[str]:
    """The text of each draft that the file does not hold already."""
    held = [(e.get("match"), e.get("symptom")) for e in existing.values() if isinstance(e, dict)]
    taken = set(existing)
    entries = []
    for found in drafts:
        if (found.match, found.symptom) in held:
            continue
        names = (f"{found.name}-{n}".removesuffix("-1") for n in count(1))
        taken.add(name := next(name for name in names if name not in taken))
        lines = [
            f"{_scalar(name)}:",
            *_kind_and_cause(found),
            *([f"  versions: {_scalar(versions)}"] if versions else []),
            "  match:",
            *(line for match in found.match for line in _block(match)),
            "  symptom:",
            *(f"    {key}: {_scalar(value)}" for key, value in found.symptom.items()),
            f"  example: {_scalar(found.example.case)}",
        ]
        entries.append("\n".join(lines) + "\n")
    return entries


def _kind_and_cause(found: Draft) -> list[str]:
    hint = plain(clip(found.hint.partition("\n")[0], 200))
    seen = f"  # Seen in {plural(found.rows, 'row')}"
    if found.is_lack:
        return ["  kind: unsupported", f"{seen}.", f"  cause: {_scalar(hint)}"]
    return [
        "  kind: bug  # or accuracy, or convention",
        f"{seen}{': ' if hint else '.'}{hint}",
        "  cause:  # required: the root cause, in your words",
    ]


def _block(match: dict[str, Any]) -> list[str]:
    return [
        f"    {' ' if i else '-'} {key}: {_scalar(value)}" for i, (key, value) in enumerate(match.items())
    ]


def _scalar(value: Any) -> str:
    """YAML 1.2, which PyYAML does not write."""
    if isinstance(value, list):
        return f"[{', '.join(map(_scalar, value))}]"
    if isinstance(value, dict):
        return f"{{{', '.join(f'{_scalar(key)}: {_scalar(item)}' for key, item in value.items())}}}"
    if isinstance(value, float):
        return f"{value:g}" if float(f"{value:g}") == value else repr(value)
    if not isinstance(value, str) or not value.isprintable():
        return json.dumps(value)
    if re.fullmatch(r"[a-z][\w./-]*", value) and value not in ("true", "false", "null"):
        return value
    return json.dumps(value, ensure_ascii=False) if "'" in value else f"'{value}'"


def _content(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from None


def _data(path: Path) -> dict[str, Any]:
    data = (document.read(path).data if path.exists() else None) or {}
    if not isinstance(data, dict):
        raise InputError(f"{path}:1: expected a mapping of ids to known deviations")
    return data


def _appended(path: Path, before: bytes, text: str) -> bytes:
    """Added as text, so that comments and layout stay."""
    kept = re.sub(rb"(?m)^\{\}[ \t]*\r?$", b"", before)
    ending = "\n" if kept and not kept.endswith(b"\n") else ""
    after = kept + (ending + text).replace("\n", "\r\n" if b"\r\n" in before else "\n").encode()
    with suppress(yaml.YAMLError):
        old, added, new = (yaml.load(content, yaml.BaseLoader) or {} for content in (before, text, after))
        if new == old | added and old.keys().isdisjoint(added):
            return after
    raise InputError(f"{path}: cannot add to the end of this file; use --dry-run and paste the drafts")
