"""Which kind of file a YAML document is meant to be, even one with mistakes in it."""

from enum import Enum

from opconform.errors import InputError
from opconform.spec.document import Document


class Kind(Enum):
    SPEC = "a spec"
    BACKEND = "a backend file"
    BINDINGS = "a file of bindings"
    KNOWN = "a file of known deviations"
    RESULTS = "a results file"


# The keys that no other kind has at its top, and that are unlikely names for an op.
_TELLING = {
    Kind.SPEC: {"op", "inputs", "reference", "params"},
    Kind.BACKEND: {"name", "extends", "adapter", "imports", "binding_folder", "known"},
    Kind.RESULTS: {"format", "results"},
}
_OF_A_DEVIATION = {"kind", "cause", "match", "symptom"}
_PLACES = {
    Kind.SPEC: "give it to --spec",
    Kind.BACKEND: "give it to --backend",
    Kind.BINDINGS: "a backend file names its folder under 'binding_folder'",
    Kind.KNOWN: "a backend file names it under 'known'",
    Kind.RESULTS: "give it to --baseline or `opconform report`",
}


def kind_of(document: Document) -> Kind | None:
    """None where its keys do not tell."""
    data = document.data
    if not isinstance(data, dict) or not data:
        return None
    entries = [value for value in data.values() if isinstance(value, dict)]
    if len(entries) == len(data):
        if any(len(entry.keys() & _OF_A_DEVIATION) > 1 for entry in entries):
            return Kind.KNOWN
        if all("forward" in entry for entry in entries):
            return Kind.BINDINGS
    counts = {kind: len(data.keys() & keys) for kind, keys in _TELLING.items()}
    first, second, _ = sorted(counts.values(), reverse=True)
    return max(counts, key=counts.__getitem__) if first > second else None


def require(document: Document, wanted: Kind) -> None:
    """One error for a file of another kind, in place of one for each of its keys."""
    if (kind := kind_of(document)) and kind is not wanted:
        raise InputError(f"{document.path}: this is {kind.value}, not {wanted.value}; {_PLACES[kind]}")
