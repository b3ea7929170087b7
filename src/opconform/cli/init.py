"""`opconform init`."""

import shlex
from pathlib import Path
from typing import Annotated

from typer import Argument

from opconform.errors import InputError
from opconform.files import PACKAGE, replace_file


def init(folder: Annotated[Path, Argument(help="Where to put the files.")] = Path()) -> None:
    """Start a project: a spec, a backend with its kernels, and a conformance/ suite that passes."""
    template = PACKAGE / "tools" / "scaffold"
    sources = sorted(path for path in template.rglob("*") if path.suffix in (".py", ".yaml", ".ini"))
    copies = {folder / path.relative_to(template): path for path in sources}
    if taken := [f"{path}: already exists, so nothing was written" for path in copies if path.exists()]:
        raise InputError(*taken)
    for path, source in copies.items():
        try:
            replace_file(path, source.read_bytes())
        except OSError as error:
            raise InputError(f"{path}: {error.strerror}") from None
        print(f"wrote {path}")
    print(f"Now run: pytest {shlex.quote(str(folder / 'conformance'))}/")
