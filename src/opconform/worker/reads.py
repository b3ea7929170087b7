"""The files that running code depends on, each with a stamp that changes when the file does."""

from __future__ import annotations

import contextlib
import functools
import glob
import hashlib
import importlib.machinery
import importlib.util
import os
import re
import stat
import sys
import threading
from typing import Any, Callable, Iterable

ABSENT = "absent"
_OURS = os.path.dirname(os.path.dirname(os.path.realpath(__file__)))
# These hold no user's code or data, or are covered by the versions of Python and opconform.
_IGNORED = ("/proc/", "/sys/", "/dev/", os.path.dirname(os.__file__) + "/", _OURS + "/")
_PACKAGES = re.compile(r".*?/(site|dist)-packages(?=/|$)")
_LISTS = ("*.dist-info/RECORD", "*.egg-info/PKG-INFO")
_FILE_ARGUMENT = {"open": 0, "ctypes.dlopen": 0, "import": 1}
# The flags of a .pyc file that is checked against its source's content (PEP 552).
_CHECKED_HASH = (3).to_bytes(4, "little")


class Reads:
    """Hears of the files that this process opens, imports or loads."""

    def __init__(self) -> None:
        # (path, stamp). A file that changed between two reads is here twice.
        self.stamps: set[tuple[str, str]] = set()
        self._is_wanted: Callable[[str], bool] | None = None
        self._written: set[str] = set()
        self._thread = threading.local()

    def listen(self, is_wanted: Callable[[str], bool]) -> None:
        """For the rest of the process. `is_wanted` is given a file's path as it is opened."""
        if self._is_wanted:
            return
        self._is_wanted = is_wanted
        _distrust_timestamps()

        # Python calls this for every id() too, so it is as short as it can be.
        def hook(event: str, arguments: Any) -> None:
            if event in _FILE_ARGUMENT:
                self._hear(arguments[_FILE_ARGUMENT[event]], arguments[2] if event == "open" else 0)

        sys.addaudithook(hook)

    def add(self, file: str) -> None:
        path = _source_of(os.path.abspath(file))
        if path and path not in self._written:
            # Taking a stamp opens the file too.
            self._thread.is_busy = True
            try:
                self.stamps.add((path, stamp(path)))
            finally:
                self._thread.is_busy = False

    def _hear(self, file: object, flags: int) -> None:
        if isinstance(file, (str, bytes, os.PathLike)) and not getattr(self._thread, "is_busy", False):
            # The code that is being heard must never meet an error of ours.
            with contextlib.suppress(OSError, ValueError):
                path = os.path.abspath(os.fsdecode(file))
                if not (self._is_wanted and self._is_wanted(path)):
                    return
                if flags & (os.O_WRONLY | os.O_CREAT):
                    self._written.add(path)
                else:
                    self.add(path)


# One for the process: a module that is loaded, and the data that it keeps, serve later code unheard.
READS = Reads()


@functools.lru_cache(maxsize=None)
def _source_of(path: str) -> str | None:
    """What stands for a file: its source, or the folder of packages that it was installed in."""
    if packages := _PACKAGES.match(path):
        return packages[0]
    if path.startswith(_IGNORED):
        return None
    with contextlib.suppress(ValueError):
        return importlib.util.source_from_cache(path) if path.endswith(".pyc") else path
    return path


def is_installed(path: str) -> bool:
    return bool(_PACKAGES.match(path))


def stamp(path: str) -> str:
    """Of a file's content, or of the installers' lists of files and hashes in a folder of packages."""
    try:
        if _PACKAGES.fullmatch(path):
            return _packages_digest(path)
        found = os.stat(path)
        if not stat.S_ISREG(found.st_mode):
            return "no file"
        return _digest(path, found.st_ino, found.st_size, found.st_mtime_ns, found.st_ctime_ns)
    except OSError:
        return ABSENT


def changed(stamps: Iterable[tuple[str, str]]) -> list[str]:
    return sorted({path for path, then in stamps if stamp(path) != then})


@functools.lru_cache(maxsize=None)
def _digest(path: str, *state: int) -> str:
    digest = hashlib.sha256()
    with open(path, "rb") as file:
        while chunk := file.read(1 << 20):
            digest.update(chunk)
    return digest.hexdigest()[:32]


@functools.lru_cache(maxsize=None)
def _packages_digest(folder: str) -> str:
    lists = sorted(path for name in _LISTS for path in glob.glob(os.path.join(glob.escape(folder), name)))
    return hashlib.sha256(repr([stamp(path) for path in lists]).encode()).hexdigest()[:32]


def _distrust_timestamps() -> None:
    """Python takes bytecode for current if its source has the same size and was changed in the same second.

    Such a file is passed on as one that is checked by content and does not match, so Python compiles it anew.
    """
    loader: Any = importlib.machinery.SourceFileLoader
    read = loader.get_data

    def get_data(self: Any, path: Any) -> Any:
        data, name = read(self, path), os.fsdecode(path)
        is_own = name.endswith(".pyc") and not is_installed(name) and not name.startswith(_IGNORED)
        return data[:4] + _CHECKED_HASH + bytes(8) if is_own and data[4:8] != _CHECKED_HASH else data

    loader.get_data = get_data
