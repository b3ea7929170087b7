"""Python text from a YAML file, as a function whose tracebacks point into that file."""

from __future__ import annotations

import ast
import functools
import textwrap
import types
from typing import Any, Iterator, Mapping


def parse(text: str, file: str, line: int) -> ast.Module:
    """`text` as the body of a function. A lone expression is returned."""
    # Blank lines in front make every line number, a SyntaxError's too, the file's own.
    body = ast.parse("\n" * (line - 1) + textwrap.dedent(text), file).body
    if len(body) == 1 and isinstance(body[0], ast.Expr):
        body = [ast.copy_location(ast.Return(body[0].value), body[0])]
    module = ast.parse("def snippet(): pass")
    module.body[0].body = body or [ast.Pass()]  # type: ignore[attr-defined]
    return ast.fix_missing_locations(module)


def names_read(tree: ast.AST) -> dict[str, int]:
    """Each name that the code reads, with a line that reads it."""
    targets = {node.target for node in ast.walk(tree) if isinstance(node, ast.AugAssign)}
    nodes = [node for node in ast.walk(tree) if isinstance(node, ast.Name)]
    return {n.id: n.lineno for n in reversed(nodes) if isinstance(n.ctx, ast.Load) or n in targets}


def names_bound(tree: ast.AST) -> Iterator[str]:
    for node in ast.walk(tree):
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            yield node.id
        elif isinstance(node, ast.arg):
            yield node.arg
        elif isinstance(node, ast.alias):
            yield (node.asname or node.name).partition(".")[0]
        elif isinstance(getattr(node, "name", None), str):
            yield node.name  # type: ignore[attr-defined]


@functools.lru_cache(maxsize=4096)
def _compiled(text: str, file: str, line: int, given: tuple[str, ...]) -> tuple[types.CodeType, list[str]]:
    tree = parse(text, file, line)
    # Given names are arguments, not globals, so that `x = x.T` works.
    arguments = [name for name in names_read(tree) if name in given]
    tree.body[0].args.args = [ast.arg(name, None) for name in arguments]  # type: ignore[attr-defined]
    module = compile(ast.fix_missing_locations(tree), file, "exec")
    return next(c for c in module.co_consts if isinstance(c, types.CodeType)), arguments


def bind(text: str, file: str, line: int, scope: Mapping[str, Any]) -> tuple[types.FunctionType, list[Any]]:
    """A function, and the arguments to call it with."""
    code, arguments = _compiled(text, file, line, tuple(scope))
    return types.FunctionType(code, _GLOBALS), [scope[name] for name in arguments]


def run(text: str, file: str, line: int, scope: Mapping[str, Any]) -> Any:
    function, arguments = bind(text, file, line, scope)
    return function(*arguments)


_GLOBALS = {"__builtins__": __builtins__, "__name__": "snippet"}
