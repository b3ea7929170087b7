"""The files that `opconform validate` is given, sorted by their kind."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from opconform import results
from opconform.errors import InputError
from opconform.spec import document
from opconform.spec.binding_files import read_bindings
from opconform.spec.kinds import Kind, kind_of
from opconform.spec.known import load_known
from opconform.spec.load import shipped_families, spec_files


@dataclass(frozen=True)
class Files:
    kinds: dict[Path, Kind]

    def of(self, kind: Kind) -> list[Path]:
        return [path for path, found in self.kinds.items() if found is kind]

    def problems(self) -> Iterator[str]:
        """Of the kinds that a plan does not start from: those that show without a spec or a backend."""
        readers: dict[Kind, Callable[[Path], object]] = {
            Kind.KNOWN: load_known,
            Kind.BINDINGS: _check_bindings,
            Kind.RESULTS: results.load,
        }
        for kind, read in readers.items():
            for path in self.of(kind):
                try:
                    read(path)
                except InputError as error:
                    yield from error.problems


def sort_files(paths: Sequence[Path]) -> Files:
    """What cannot be told is taken for a spec, whose reader then says what is wrong with it."""
    files = [file for path in paths for file in spec_files(path) or [path]]
    documents = {file: found for file in files if (found := _read(file))}
    kinds = {file: kind_of(found) for file, found in documents.items()}
    named = dict(
        part for file, kind in kinds.items() if kind is Kind.BACKEND for part in _parts(documents[file])
    )

    def kind(file: Path) -> Kind:
        data = documents[file].data if file in documents else None
        binds = isinstance(data, dict) and not data.keys().isdisjoint(shipped_families().keys() - {"where"})
        is_bindings = binds or (isinstance(data, dict) and file.parent.name == "bindings")
        # A results file is soon larger than a YAML file may be.
        is_results = file.suffix == ".json" and file not in documents
        guess = Kind.BINDINGS if is_bindings else Kind.RESULTS if is_results else Kind.SPEC
        return named.get(file.resolve()) or kinds.get(file) or guess

    return Files({file: kind(file) for file in files})


def _read(path: Path) -> document.Document | None:
    try:
        return document.read(path)
    except InputError:
        return None


def _parts(backend: document.Document) -> Iterator[tuple[Path, Kind]]:
    """The files that a backend file names. They may be empty."""
    for key, kind in (("known", Kind.KNOWN), ("binding_folder", Kind.BINDINGS)):
        if isinstance(name := backend.data.get(key), str):
            yield from ((file.resolve(), kind) for file in spec_files(backend.path.parent / name))


def _check_bindings(path: Path) -> None:
    bindings = (binding for found in read_bindings(path).values() for binding in found)
    if problems := [problem for binding in bindings for problem in binding.problems(None, None)]:
        raise InputError(*problems)
