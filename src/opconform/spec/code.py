"""Python text in a YAML file: where it stands, what it reads, and how its errors are told."""

import ast
import builtins
import functools
import traceback
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Any

from opconform.errors import InputError, suggest
from opconform.spec.document import Document, Key
from opconform.worker import snippets


@dataclass(frozen=True)
class Code:
    text: str
    file: str
    line: int
    label: str

    @staticmethod
    def at(document: Document, key: Key, text: str) -> "Code":
        return Code(text, str(document.path), document.line(key), ".".join(map(str, key)))

    @property
    def reads(self) -> Collection[str]:
        return _analysis(self)[0].keys()

    def problems(self, scope: Collection[str] | None, needs_result: bool = True) -> list[str]:
        """Syntax errors, and names that are neither in `scope` nor bound in the text."""
        try:
            read, bound, returns = _analysis(self)
        except SyntaxError as error:
            return [self.problem(f"syntax error: {error.msg}", error.lineno)]
        except (RecursionError, MemoryError, ValueError):
            return [self.problem("syntax error: Python cannot read text that is nested so deeply")]
        found = [
            self.problem(f"undefined name '{name}'{suggest(name, [*scope, *bound])}", line)
            for name, line in read.items()
            if scope is not None and name not in scope and name not in bound and not hasattr(builtins, name)
        ]
        if needs_result and not returns:
            found.append(self.problem("more than one expression needs a 'return'"))
        return found

    def problem(self, cause: str, line: int | None = None) -> str:
        return f"{self.file}:{line or self.line}: {self.label}: {cause}"

    def __call__(self, scope: Mapping[str, Any]) -> Any:
        try:
            return snippets.run(self.text, self.file, self.line, scope)
        except InputError:
            raise
        except (Exception, SystemExit) as error:
            lines = [f.lineno for f in traceback.extract_tb(error.__traceback__) if f.filename == self.file]
            cause = f"raised {type(error).__name__}: {error}"
            raise InputError(self.problem(cause, lines[-1] if lines else None)) from error


@functools.cache
def _analysis(code: Code) -> tuple[dict[str, int], set[str], bool]:
    tree = snippets.parse(code.text, code.file, code.line)
    compile(tree, code.file, "exec")
    returns = any(isinstance(node, ast.Return) for node in ast.walk(tree))
    return snippets.names_read(tree), set(snippets.names_bound(tree.body[0])) - {"snippet"}, returns
