"""The page of findings: the backends' known deviations, counted only where a run has shown them."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import quote

from opconform.report.markdown import code, escape
from opconform.report.text import plural
from opconform.spec.backend import Backend
from opconform.spec.known import Deviation
from opconform.tools.seen import Record

_UNSEEN = "Not seen"
# The rule in full is in docs/known.md.
KINDS = {
    "bug": "a documented call on finite values goes wrong, even in exact arithmetic; "
    "or any call kills the process or reads outside its arrays",
    "accuracy": "the right formula, with avoidable rounding, overflow or underflow on the way",
    "convention": "another definition than the spec's, or behaviour that the framework does not promise",
}


@dataclass(frozen=True)
class RootCause:
    deviation: Deviation
    # The first backend whose files give this id and cause.
    declared_by: str
    # The ops that showed it, by backend. It is listed under the first.
    seen: dict[str, list[str]] = field(default_factory=dict)


def root_causes(backends: Sequence[Backend], record: Record) -> list[RootCause]:
    found: dict[tuple[str, str], RootCause] = {}
    # Parents first, so that an inherited entry stands under the backend that declares it.
    for backend in sorted(backends, key=lambda backend: len(backend.layers)):
        shown = record[backend.name].entries if backend.name in record else {}
        for deviation in (d for d in backend.deviations if d.model.kind in KINDS):
            cause = found.setdefault(
                (deviation.id, deviation.model.cause), RootCause(deviation, backend.name)
            )
            if deviation.id in shown:
                cause.seen[backend.name] = shown[deviation.id]
    return sorted(found.values(), key=lambda c: (list(KINDS).index(c.deviation.model.kind), c.deviation.id))


def render(backends: Sequence[Backend], record: Record) -> str:
    head, sections = _parts(backends, record, escape)
    return _page(
        [*head, *(block for title, entries in sections.items() for block in [f"## {title}", *entries])]
    )


def pages(backends: Sequence[Backend], record: Record, index: Path) -> dict[Path, str]:
    """The index, and beside it a folder of its name with a page for each section."""

    def place(title: str) -> str:
        return f"{index.stem}/{re.sub(r'[^a-z0-9.]+', '-', title.lower())}.md"

    head, sections = _parts(backends, record, lambda name: f"[{escape(name)}]({quote(place(name))})")
    unseen = [f"[{_UNSEEN}]({quote(place(_UNSEEN))}) has the entries that no run has shown."] * (
        _UNSEEN in sections
    )
    found = {index: _page([*head, *unseen])}
    for title, entries in sections.items():
        back = f"[The findings]({quote(f'../{index.name}')}) explains this page."
        found[index.parent / place(title)] = _page(
            [f"# {title}", back, *(e.replace("### ", "## ", 1) for e in entries)]
        )
    return found


def _page(blocks: Sequence[str]) -> str:
    return "\n\n".join(blocks) + "\n"


def _parts(
    backends: Sequence[Backend], record: Record, label: Callable[[str], str]
) -> tuple[list[str], dict[str, list[str]]]:
    """The head, whose table calls each backend by its `label`; and each section's blocks, by title."""
    causes = root_causes(backends, record)
    sections = {
        backend.name: listed
        for backend in backends
        if (listed := [cause for cause in causes if list(cause.seen)[:1] == [backend.name]])
    }
    blocks = [
        "# Findings",
        f"{plural(sum(map(len, sections.values())), 'root cause')} that runs have shown. "
        "`opconform findings` generates this page from the backends' files of known deviations: "
        "edit those, not the page.",
        "A backend has shown an entry if the entry explained one of its failures. "
        "Each cause is counted once, under the first such backend. "
        "Only the ops and backends that showed it are named; others may have it too.",
        "\n".join(f"- **{kind}**: {meaning}" for kind, meaning in KINDS.items()),
        "\n".join(
            [
                f"| Backend | Seen with | {' | '.join(KINDS)} |",
                f"|---|---|{'--:|' * len(KINDS)}",
                *(_counts(label(name), record[name].versions, listed) for name, listed in sections.items()),
            ]
        ),
    ]
    entries = {escape(name): list(map(_entry, listed)) for name, listed in sections.items()}
    if unseen := [cause for cause in causes if not cause.seen]:
        entries[_UNSEEN] = ["No recorded run showed these, so they are not counted.", *map(_entry, unseen)]
    return blocks, entries


def _counts(backend: str, versions: dict[str, str], causes: list[RootCause]) -> str:
    kinds: Counter[str] = Counter(cause.deviation.model.kind for cause in causes)
    packages = ", ".join(f"{name} {version}" for name, version in versions.items())
    return f"| {' | '.join([backend, escape(packages), *(str(kinds[kind]) for kind in KINDS)])} |"


def _entry(cause: RootCause) -> str:
    model, finding = cause.deviation.model, cause.deviation.model.finding
    ops = cause.seen.values() or (match.op for match in model.match)
    facts = {
        "Declared for": "" if cause.seen else escape(cause.declared_by),
        "Op": ", ".join(map(code, sorted({op for some in ops for op in some}))),
        "Versions": code(model.versions) if model.versions else "every one tested",
        "Also on": ", ".join(map(escape, list(cause.seen)[1:])),
    }
    if finding:
        facts |= {"Input": code(finding.input), "Actual": code(finding.actual), "Right": code(finding.right)}
    facts["Case"] = model.example and code(model.example)
    lines = "\n".join(f"- {name}: {text}" for name, text in facts.items() if text)
    return f"### {escape(cause.deviation.id)} ({model.kind})\n\n{escape(model.cause)}\n\n{lines}"
