"""A backend's folder of bindings: `<family>.yaml`, each a mapping of op to binding."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from pydantic import TypeAdapter

from opconform.errors import InputError, suggest
from opconform.spec import document
from opconform.spec.binding import Binding, BindingEntry, routes
from opconform.spec.load import shipped_families, spec_files
from opconform.spec.model import OpName, validate
from opconform.spec.op import Spec

BINDING_FILE = TypeAdapter(dict[OpName, BindingEntry])


@dataclass(frozen=True, eq=False)
class BindingFolder:
    path: Path
    _files: dict[Path, dict[str, tuple[Binding, ...]]] = field(default_factory=dict, repr=False)

    def bindings(self, spec: Spec) -> tuple[Binding, ...]:
        """Reads one file. A shipped op's name is filed under the shipped family, whatever spec has it."""
        file = self._file_of(shipped_families().get(spec.op, spec.family))
        return self._read(file).get(spec.op, ()) if file.is_file() else ()

    def main_bindings(self) -> Iterator[tuple[str, Binding]]:
        """By op, from all its files."""
        return ((op, found[0]) for file in spec_files(self.path) for op, found in self._read(file).items())

    def problems(self, families: Mapping[str, str], every_op: bool) -> Iterator[str]:
        """Of all its files. `families` is by op, and `every_op` says that no other op exists."""
        for file in spec_files(self.path):
            try:
                entries = self._read(file)
            except InputError as error:
                yield from error.problems
                continue
            for op, bindings in entries.items():
                problem = bindings[0].document.problem
                if op in families and file != (right := self._file_of(families[op])):
                    yield problem((op,), f"the op is of the family '{families[op]}'; move this to {right}")
                elif op not in families and every_op:
                    yield problem((op,), f"no spec has this op{suggest(op, families)}")
                for binding in bindings:
                    yield from binding.problems(None, None)

    def _file_of(self, family: str) -> Path:
        return self.path / f"{family}.yaml"

    def _read(self, file: Path) -> dict[str, tuple[Binding, ...]]:
        if file not in self._files:
            self._files[file] = read_bindings(file)
        return self._files[file]


def read_bindings(file: Path) -> dict[str, tuple[Binding, ...]]:
    source = document.read(file)
    entries = {} if source.data is None else validate(BINDING_FILE, source)
    return {op: routes(model, source, (op,)) for op, model in entries.items()}
