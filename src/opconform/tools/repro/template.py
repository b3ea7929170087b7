"""Templates: Python files that are never imported, and whose text is copied into a script.

A framework's template is the `repro.py` beside its adapter; docs/hunting.md says what it defines.
"""

import ast
import re
import textwrap
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from opconform.errors import InputError
from opconform.spec.backend import Backend

_OWN = Path(__file__).parent / "templates"


def has_templates(backend: Backend) -> bool:
    return all(adapter.with_name("repro.py").is_file() for adapter in backend.adapters)


def template_of(backend: Backend, constants: Mapping[str, Any]) -> dict[str, str]:
    """The text of each statement, by the name that it defines, so that a child's replaces its parent's."""
    files = [_OWN / "common.py", _OWN / "judge.py"]
    if has_templates(backend):
        files += [_OWN / "arrays.py"] * backend.is_arrays
        files += [adapter.with_name("repro.py") for adapter in backend.adapters]
    else:
        files.append(_OWN / "through_adapter.py")
    return {name or text: text for file in files for name, text in _statements(file, constants)}


def used_by(text: str, template: Mapping[str, str]) -> list[str]:
    """Leaves out each definition that the script never names: it may not work for this backend."""
    words = set(re.findall(r"\w+", text))
    kept = [statement for key, statement in template.items() if key in words or key == statement]
    is_whole = words.issuperset(re.findall(r"\w+", "\n".join(kept)))
    return kept if is_whole else used_by("\n".join([text, *kept]), template)


def _statements(file: Path, constants: Mapping[str, Any]) -> Iterator[tuple[str, str]]:
    """Decides each top-level `if`, refuses at a `raise`, and reads a neighbour where it is imported from."""
    source = file.read_text("utf-8")
    try:
        tree = ast.parse(source, file)
    except SyntaxError as error:
        raise InputError(f"{file}:{error.lineno}: syntax error: {error.msg}") from None
    lines, left = source.split("\n"), tree.body[ast.get_docstring(tree) is not None :]
    while left:
        match node := left.pop(0):
            case ast.If(test, body, orelse):
                left[:0] = body if eval(ast.unparse(test), dict(constants)) else orelse
            case ast.Raise(refusal):
                reason = eval(ast.unparse(refusal or node), dict(constants))
                raise InputError(f"this backend has no script: {reason}")
            case ast.ImportFrom(module) if sibling := _sibling(file.parent, module):
                yield from _statements(sibling, constants)
            case ast.Assign([ast.Name(name)], ast.Call(ast.Name("included"), [ast.Constant(str(other))])):
                text = file.with_name(other).read_text("utf-8").replace("\\", "\\\\").replace('"""', r'\"""')
                yield name, f'{name} = """\\\n{text}\n"""'
            case ast.Import(aliases) | ast.ImportFrom(_, aliases):
                start = f"from {node.module} import" if isinstance(node, ast.ImportFrom) else "import"
                yield from ((a.asname or a.name.split(".")[0], f"{start} {ast.unparse(a)}") for a in aliases)
            case _:
                first = min(part.lineno for part in [node, *getattr(node, "decorator_list", ())])
                target = node.targets[0] if isinstance(node, ast.Assign) else node
                name = getattr(target, "id", "") or getattr(target, "name", "")
                yield name, textwrap.dedent("\n".join(lines[first - 1 : node.end_lineno]))


def _sibling(folder: Path, module: str | None) -> Path | None:
    return next((file for home in (folder, _OWN) if (file := home / f"{module}.py").is_file()), None)
