"""A report's folder holds no file of an earlier run while a new one is under way."""

import contextlib
from collections.abc import Collection, Iterator
from pathlib import Path

from opconform.errors import InputError
from opconform.results import load

RESULTS, JOURNAL = "results.json", "rows.jsonl"
_FILES = ("junit.xml", "matrix.md", "index.html", RESULTS)


def _old(path: Path) -> Path:
    return path.with_name(f"{path.name}.old")


@contextlib.contextmanager
def writing(out: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError(f"--out {out}: cannot write there: {error.strerror or error}") from None


def _is_unfinished(out: Path) -> bool:
    with contextlib.suppress(InputError):
        return (out / JOURNAL).exists() and any(run.partial for run in load(out / RESULTS).runs)
    return False


def set_aside(out: Path, keep: Collection[Path] = ()) -> bool:
    """Renames the files, unless they say for themselves that their run did not finish. True if it did."""
    with writing(out):
        kept = [path.resolve() for path in keep]
        paths = [out / name for name in _FILES if (out / name).is_file()]
        if not paths or _is_unfinished(out):
            return False
        for path in (path for path in paths if path.resolve() not in kept):
            # Another run may be starting in the same folder.
            with contextlib.suppress(FileNotFoundError):
                path.replace(_old(path))
    return True


def remove_copy(path: Path | None) -> None:
    """The JUnit file of an earlier run, outside the folder."""
    try:
        if path and path.is_file():
            path.unlink()
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from None


def put_back(out: Path) -> None:
    with writing(out):
        for path in (out / name for name in _FILES if _old(out / name).exists()):
            _old(path).replace(path)


def drop_old(out: Path) -> None:
    """Once no run there is unfinished."""
    for name in () if (out / JOURNAL).exists() else _FILES:
        _old(out / name).unlink(missing_ok=True)


def baseline_at(path: Path | None, out: Path) -> Path | None:
    """Where a baseline is now, since it may be the results that were set aside."""
    is_own = path and path.resolve() == (out / RESULTS).resolve()
    return _old(out / RESULTS) if is_own and _old(out / RESULTS).exists() else path
