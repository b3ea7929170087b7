"""Templates: Python files that are never imported, from which a script takes the definitions that it uses.

A framework's template is the `repro.py` beside its adapter; docs/hunting.md says what it defines.
"""

import ast
import textwrap
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from opconform.errors import InputError
from opconform.spec.backend import Backend
from opconform.worker.snippets import names_read

_OWN = Path(__file__).parent / "templates"


@dataclass(frozen=True)
class Piece:
    """One top-level statement. Without a name it is there for its effect, and every script has it."""

    name: str
    text: str
    node: ast.stmt

    @property
    def is_import(self) -> bool:
        return isinstance(self.node, ast.Import | ast.ImportFrom)


@dataclass(frozen=True)
class Template:
    pieces: Mapping[str, Piece]

    def __contains__(self, name: str) -> bool:
        return name in self.pieces

    def parameters(self, name: str) -> list[str]:
        node = self.pieces[name].node
        assert isinstance(node, ast.FunctionDef)
        return [argument.arg for argument in node.args.args]

    def takes(self, strides: tuple[int, ...], quantity: str) -> bool:
        scope: dict[str, Any] = {}
        exec(self.pieces["takes"].text, scope)
        return bool(scope["takes"](strides, quantity))

    def needed_by(self, text: str) -> list[Piece]:
        wanted = {*names_read(ast.parse(text)), *(key for key, p in self.pieces.items() if not p.name)}
        done: set[str] = set()
        while new := (wanted & self.pieces.keys()) - done:
            done |= new
            wanted.update(name for key in new for name in names_read(self.pieces[key].node))
        return [piece for key, piece in self.pieces.items() if key in done]


def template_of(backend: Backend, constants: Mapping[str, Any]) -> Template:
    """A child's definitions replace its parent's. A top-level `if` is decided here, from the constants."""
    files = [_OWN / "common.py", *[_OWN / "arrays.py"] * backend.is_arrays]
    for adapter in backend.adapters:
        files.append(adapter.with_name("repro.py"))
        if not files[-1].is_file():
            raise InputError(f"{adapter}: this adapter has no repro.py beside it to write scripts from")
    lines = "\n".join(f"{name} = {value!r}" for name, value in constants.items())
    pieces = list(_pieces(ast.parse(lines).body, lines, _OWN, constants))
    pieces += [piece for file in files for piece in _read(file, constants)]
    return Template({piece.name or piece.text: piece for piece in pieces})


def _read(file: Path, constants: Mapping[str, Any]) -> Iterator[Piece]:
    source = file.read_text("utf-8")
    try:
        tree = ast.parse(source, file)
    except SyntaxError as error:
        raise InputError(f"{file}:{error.lineno}: syntax error: {error.msg}") from None
    return _pieces(tree.body[ast.get_docstring(tree) is not None :], source, file.parent, constants)


def _sibling(folder: Path, module: str | None) -> Path | None:
    return next((file for home in (folder, _OWN) if (file := home / f"{module}.py").is_file()), None)


def _pieces(body: list[ast.stmt], source: str, folder: Path, constants: Mapping[str, Any]) -> Iterator[Piece]:
    for node in body:
        if isinstance(node, ast.If):
            chosen = node.body if eval(ast.unparse(node.test), dict(constants)) else node.orelse
            yield from _pieces(chosen, source, folder, constants)
        elif isinstance(node, ast.Raise):
            raise InputError(f"this backend has no script: {eval(ast.unparse(node.exc or node))}")
        elif isinstance(node, ast.ImportFrom) and (sibling := _sibling(folder, node.module)):
            yield from _read(sibling, constants)
        elif isinstance(node, ast.Import | ast.ImportFrom):
            for alias in node.names:
                single = type(node)(**{**vars(node), "names": [alias]})
                yield Piece(alias.asname or alias.name.partition(".")[0], ast.unparse(single), single)
        else:
            first = min(part.lineno for part in [node, *getattr(node, "decorator_list", ())])
            text = textwrap.dedent("\n".join(source.split("\n")[first - 1 : node.end_lineno]))
            target = node.targets[0] if isinstance(node, ast.Assign) else node
            yield Piece(getattr(target, "id", None) or getattr(target, "name", ""), text, node)
