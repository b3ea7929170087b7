"""pytest loads this in every project. It only has a suite's conftest.py read before the options are.

pytest reads it that early only if the suite's folder is named. A bare `pytest` would know none of the suite's
options, and under xdist the process that writes the report would never read it at all.
"""

import fnmatch
import glob
import os
import re
from collections.abc import Iterator
from pathlib import Path

import pytest

# How many folders below a collected one a suite may lie. Each level costs every project a listing.
DEPTH = 2
_IMPORTS_HOOKS = re.compile(rb"^from opconform\.plugin import", re.MULTILINE)


@pytest.hookimpl(tryfirst=True)
def pytest_load_initial_conftests(early_config: pytest.Config) -> None:
    given, here = early_config.known_args_namespace, early_config.invocation_params.dir
    if given.pyargs or given.noconftest:
        return
    roots = [path for path in given.file_or_dir if os.path.exists(path.partition("::")[0])]
    if not roots and here == early_config.rootpath:
        roots = [
            path for each in early_config.getini("testpaths") for path in glob.glob(each, recursive=True)
        ]
    roots = roots or [str(here)]
    skipped = [*early_config.getini("norecursedirs"), *map(os.path.abspath, given.ignore or ())]
    skipped += map(os.path.abspath, given.ignore_glob or ())
    if suites := [str(suite) for root in roots for suite in _suites(here / root, skipped, DEPTH)]:
        # pytest uses this copy of the arguments only to find the first conftest files.
        given.file_or_dir = [*roots, *suites]


def _suites(folder: Path, skipped: list[str], depth: int) -> Iterator[Path]:
    for name in sorted(next(os.walk(folder), ("", [], []))[1]) if depth else ():
        inner, conftest = folder / name, folder / name / "conftest.py"
        if any(fnmatch.fnmatch(text, pattern) for pattern in skipped for text in (name, str(inner))):
            continue
        if os.access(conftest, os.R_OK) and _IMPORTS_HOOKS.search(conftest.read_bytes()):
            yield inner
        yield from _suites(inner, skipped, depth - 1)
