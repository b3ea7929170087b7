"""`opconform init`."""

import shlex
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from opconform.errors import InputError
from opconform.files import PACKAGE, replace_file

_PROJECT = PACKAGE / "tools" / "scaffold"
_ADAPTER = _PROJECT / "adapter"


def init(
    folder: Annotated[Path, Argument(help="Where to put the files.")] = Path(),
    adapter: Annotated[
        bool, Option("--adapter", help="Start an adapter for a new framework, with its backend file.")
    ] = False,
) -> None:
    """Start a project: a spec, a backend with its kernels, and a conformance/ suite that passes."""
    template = _ADAPTER if adapter else _PROJECT
    sources = sorted(path for path in template.rglob("*") if path.suffix in (".py", ".yaml", ".ini"))
    sources = [path for path in sources if path.is_relative_to(_ADAPTER) == adapter]
    copies = {folder / path.relative_to(template): path for path in sources}
    if taken := [f"{path}: already exists, so nothing was written" for path in copies if path.exists()]:
        raise InputError(*taken)
    for path, source in copies.items():
        try:
            replace_file(path, source.read_bytes())
        except OSError as error:
            raise InputError(f"{path}: {error.strerror}") from None
        print(f"wrote {path}")
    if adapter:
        print(f"Now run: opconform self-test --backend {shlex.quote(str(folder / 'backend.yaml'))}")
    else:
        print(f"Now run: pytest {shlex.quote(str(folder / 'conformance'))}/")
