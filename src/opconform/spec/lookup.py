"""Finding a spec by the name that its op has in another list."""

from collections.abc import Iterable, Iterator, Sequence
from fnmatch import fnmatchcase
from pathlib import Path

from opconform.spec.load import load_spec, load_specs, shipped_files
from opconform.spec.op import Spec


def names_of(spec: Spec) -> dict[str, list[str]]:
    return {key: names for key, names in spec.model.names if names}


def spelt_names(spec: Spec) -> Iterator[str]:
    return (f"{key}:{name}" for key, names in names_of(spec).items() for name in names)


def is_named(spec: Spec, pattern: str) -> bool:
    """`onnx:Gather` asks one list, as does `aten::gather`. `svd` finds `linalg.svd`."""
    key, _, name = pattern.replace("::", ":").rpartition(":")
    own = (n for list_, names in names_of(spec).items() if key in ("", list_) for n in names)
    return any(fnmatchcase(form, name) for n in own for form in (n, n.rpartition(".")[2]))


def named(pattern: str, paths: Sequence[Path]) -> list[Spec]:
    """Among the specs in `paths`, or the shipped ones if there are none."""
    word = pattern.rpartition(":")[2]
    # Reading a file is far quicker than loading it.
    files = (
        f
        for f in shipped_files().values()
        if not word.replace("_", "").isalnum() or word in f.read_text("utf-8")
    )
    specs: Iterable[Spec] = load_specs(paths)[0].values() if paths else map(load_spec, files)
    return [spec for spec in specs if is_named(spec, pattern)]
