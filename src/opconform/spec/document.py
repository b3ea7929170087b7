"""A YAML 1.2 file as plain data that remembers its lines.

libyaml parses, through PyYAML. ruamel.yaml keeps lines only in a mode that is far slower, and does not limit
aliases; benchmarks/yaml_readers.py measures both.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import yaml

from opconform.errors import InputError

MAX_BYTES = 4 << 20
MAX_DEPTH = 32
MAX_NODES = 200_000

Key = tuple[str | int, ...]

# The core schema of YAML 1.2. PyYAML's own resolver is 1.1, where 1e-5 is text and 1:3 is 63.
_SCALARS: list[tuple[re.Pattern[str], Any]] = [
    (re.compile(r"~|null|Null|NULL|"), lambda text: None),
    (re.compile(r"true|True|TRUE|false|False|FALSE"), lambda text: text.lower() == "true"),
    (re.compile(r"[-+]?[0-9]{1,300}"), int),
    (re.compile(r"0o[0-7]+|0x[0-9a-fA-F]+"), lambda text: int(text, 0)),
    (re.compile(r"[-+]?(\.[0-9]+|[0-9]+(\.[0-9]*)?)([eE][-+]?[0-9]+)?"), float),
    (re.compile(r"[-+]?\.(inf|Inf|INF)|\.(nan|NaN|NAN)"), lambda text: float(text.replace(".", ""))),
]


@dataclass(frozen=True, eq=False)
class Document:
    path: Path
    data: Any
    lines: dict[Key, int] = field(repr=False)

    def line(self, key: Key) -> int:
        """The line of `key`, or of the nearest thing above it."""
        return next((self.lines[key[:n]] for n in range(len(key), 0, -1) if key[:n] in self.lines), 1)

    def problem(self, key: Key, cause: str) -> str:
        where = f"{'.'.join(map(str, key))}: " if key else ""
        return f"{self.path}:{self.line(key)}: {where}{cause}"


def read(path: Path) -> Document:
    try:
        with path.open("rb") as file:
            content = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from None
    if len(content) > MAX_BYTES:
        raise InputError(f"{path}: larger than the limit of {MAX_BYTES >> 20} MiB")
    try:
        return _Builder(path, yaml.parse(content, getattr(yaml, "CSafeLoader", yaml.SafeLoader))).document()
    except yaml.MarkedYAMLError as error:
        raise InputError(_syntax_problem(path, content, error)) from None
    except yaml.reader.ReaderError as error:
        line = content.count(b"\n", 0, error.position) + 1
        raise InputError(f"{path}:{line}: {error.reason}; save the file as UTF-8 text") from None


def _syntax_problem(path: Path, content: bytes, error: yaml.MarkedYAMLError) -> str:
    line = error.problem_mark.line if error.problem_mark else 0
    cause = str(error.problem)
    if error.context and error.context_mark:
        cause += f" ({error.context} that starts on line {error.context_mark.line + 1})"
    if b"".join(content.splitlines()[line : line + 1]).lstrip(b" ").startswith(b"\t"):
        cause += "; indent with spaces, not tabs"
    elif "mapping values" in cause:
        cause += "; check the indentation, and put Python that holds ': ' in quotes or under '|'"
    return f"{path}:{line + 1}: {cause}"


class _Builder:
    """Builds from events, so that depth and alias expansion are refused before they cost anything."""

    def __init__(self, path: Path, events: Iterator[Any]) -> None:
        self.path = path
        self.events = events
        self.lines: dict[Key, int] = {}
        self.anchors: dict[str, tuple[Any, int, int]] = {}
        self.nodes = 0
        self.deepest = 0

    def document(self) -> Document:
        data = None
        for event in self.events:
            if isinstance(event, yaml.NodeEvent):
                found = self.node(event, ())
                if found is not None and data is not None:
                    raise self.error(event, "a second YAML document; a file holds one")
                data = data if found is None else found
        return Document(self.path, data, self.lines)

    def error(self, event: Any, cause: str) -> InputError:
        return InputError(f"{self.path}:{event.start_mark.line + 1}: {cause}")

    def count(self, event: Any, nodes: int, depth: int) -> None:
        self.nodes += nodes
        self.deepest = max(self.deepest, depth)
        if self.nodes > MAX_NODES:
            raise self.error(event, f"more than the limit of {MAX_NODES:,} values, with aliases expanded")
        if depth > MAX_DEPTH:
            raise self.error(event, f"nesting deeper than the limit of {MAX_DEPTH} levels")

    def node(self, event: Any, key: Key) -> Any:
        self.lines.setdefault(key, event.start_mark.line + 1)
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in self.anchors:
                raise self.error(event, f"the alias *{event.anchor} has no complete anchor before it")
            value, nodes, height = self.anchors[event.anchor]
            self.count(event, nodes, len(key) + height)
            return value
        before, deepest, self.deepest = self.nodes, self.deepest, 0
        self.count(event, 1, len(key))
        if event.tag not in (None, "!", "tag:yaml.org,2002:str"):
            raise self.error(event, f"the tag {event.tag} is not supported")
        if isinstance(event, yaml.ScalarEvent):
            value = self.scalar(event, key)
        elif isinstance(event, yaml.SequenceStartEvent):
            value = [self.node(item, (*key, index)) for index, item in enumerate(self.children())]
        else:
            value = self.mapping(key)
        if event.anchor:
            self.anchors[event.anchor] = value, self.nodes - before, self.deepest - len(key)
        self.deepest = max(self.deepest, deepest)
        return value

    def children(self) -> Iterator[Any]:
        while not isinstance(event := next(self.events), yaml.CollectionEndEvent):
            yield event

    def scalar(self, event: Any, key: Key) -> Any:
        self.lines[key] = event.start_mark.line + (2 if event.style in ("|", ">") else 1)
        if not event.style and event.tag is None:
            for pattern, convert in _SCALARS:
                if pattern.fullmatch(event.value):
                    return convert(event.value)
        return event.value

    def mapping(self, key: Key) -> dict[str, Any]:
        own: dict[str, Any] = {}
        for event in self.children():
            if not isinstance(event, yaml.ScalarEvent):
                raise self.error(event, "a key must be plain text")
            name = event.value
            if name in own:
                raise self.error(event, f"the key '{name}' is repeated; see line {self.lines[*key, name]}")
            self.lines[*key, name] = event.start_mark.line + 1  # type: ignore[union-attr]
            own[name] = self.node(next(self.events), (*key, name))
            if name == "<<" and not all(isinstance(base, dict) for base in _listed(own[name])):
                raise self.error(event, "'<<' merges mappings only")
        bases = _listed(own.pop("<<", []))
        return {name: value for source in (*reversed(bases), own) for name, value in source.items()}


def _listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]
