"""The page of findings, generated from the backends' known deviations."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from opconform.report.markdown import code, escape
from opconform.report.text import plural
from opconform.spec.backend import Backend
from opconform.spec.known import Deviation

KINDS = {
    "bug": "a wrong result, a crash, or a wrong refusal",
    "accuracy": "the right formula with avoidable loss",
    "convention": "another definition than the spec's",
}


@dataclass(frozen=True)
class RootCause:
    deviation: Deviation
    # Every backend whose files give this id and cause; it is listed under the first.
    backends: list[Backend]


def root_causes(backends: Sequence[Backend]) -> list[RootCause]:
    found: dict[tuple[str, str], RootCause] = {}
    # Parents first, so that an inherited entry stands under the backend that declares it.
    for backend in sorted(backends, key=lambda backend: len(backend.layers)):
        for deviation in backend.deviations:
            key = deviation.id, deviation.model.cause
            found.setdefault(key, RootCause(deviation, [])).backends.append(backend)
    return list(found.values())


def render(backends: Sequence[Backend]) -> str:
    causes = root_causes(backends)
    sections: dict[str, list[RootCause]] = {}
    for cause in sorted(causes, key=lambda c: (list(KINDS).index(c.deviation.model.kind), _ops(c.deviation))):
        sections.setdefault(cause.backends[0].name, []).append(cause)
    listed = [backend for backend in backends if backend.name in sections]
    blocks = [
        "# Findings",
        f"{plural(len(causes), 'root cause')}, generated from the backends' files of known deviations "
        "by `opconform findings`. Edit those files, not this page.",
        "\n".join(f"- **{kind}**: {meaning}" for kind, meaning in KINDS.items()),
        "\n".join(
            [
                f"| Backend | Tested on | {' | '.join(KINDS)} |",
                f"|---|---|{'--:|' * len(KINDS)}",
                *(_counts(backend, sections[backend.name]) for backend in listed),
            ]
        ),
    ]
    for backend in listed:
        blocks += [f"## {escape(backend.name)}", *map(_entry, sections[backend.name])]
    return "\n\n".join(blocks) + "\n"


def _ops(deviation: Deviation) -> list[str]:
    return list(dict.fromkeys(op for match in deviation.model.match for op in match.op))


def _counts(backend: Backend, causes: list[RootCause]) -> str:
    kinds: Counter[str] = Counter(cause.deviation.model.kind for cause in causes)
    pinned = [text for text in backend.get("requirements") or () if "==" in text]
    cells = [backend.name, ", ".join(pinned), *(str(kinds[kind]) for kind in KINDS)]
    return f"| {' | '.join(map(escape, cells))} |"


def _entry(cause: RootCause) -> str:
    model, finding = cause.deviation.model, cause.deviation.model.finding
    facts = {
        "Op": ", ".join(map(code, _ops(cause.deviation))),
        "Versions": code(model.versions) if model.versions else "every one tested",
        "Also on": ", ".join(escape(backend.name) for backend in cause.backends[1:]),
    }
    if finding:
        facts |= {"Input": code(finding.input), "Actual": code(finding.actual), "Right": code(finding.right)}
    facts["Case"] = model.example and code(model.example)
    lines = "\n".join(f"- {name}: {text}" for name, text in facts.items() if text)
    return f"### {escape(cause.deviation.id)} ({model.kind})\n\n{escape(model.cause)}\n\n{lines}"
