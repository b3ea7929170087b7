"""Which interpreter a backend runs in, and building one that is its own."""

import hashlib
import importlib.util
import os
import re
import shlex
import shutil
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

import filelock

from opconform.errors import InputError
from opconform.files import env_dir, replace_file
from opconform.spec.backend import Backend


class Unavailable(Exception):
    def __init__(self, reason: str, remedy: str) -> None:
        super().__init__(f"{reason}. Remedy: {remedy}")


class Broken(Unavailable):
    """It is installed, and does not start."""


@dataclass(frozen=True)
class Recipe:
    """An environment to build. Backends with the same recipe share it."""

    python: str
    requirements: tuple[str, ...]
    build_constraints: tuple[str, ...]
    npm: tuple[str, ...] = ()

    @property
    def folder(self) -> Path:
        first = re.match(r"[\w-]*", [*self.npm, *self.requirements, "python"][0].lstrip("@"))
        return env_dir() / f"{first and first[0]}-{hashlib.sha256(repr(self).encode()).hexdigest()[:10]}"

    @property
    def is_built(self) -> bool:
        """The marker is written last, so an interrupted build does not count."""
        return (self.folder / "complete").exists() and (
            bool(self.npm) or (self.folder / "bin/python").exists()
        )


def _given_interpreter(backend: Backend) -> Path | None:
    layer, python = backend.owner("python"), backend.get("python")
    if layer is None or re.fullmatch(r"\d+(\.\d+)*", python):
        return None
    return (
        Path(shutil.which(python) or python)
        if os.sep not in python
        else layer.folder / Path(python).expanduser()
    )


def python_recipe(backend: Backend) -> Recipe | None:
    if _given_interpreter(backend) or not (backend.get("python") or backend.get("requirements")):
        return None
    python = backend.get("python") or f"{sys.version_info.major}.{sys.version_info.minor}"
    return Recipe(
        python, tuple(backend.get("requirements") or ()), tuple(backend.get("build_constraints") or ())
    )


def npm_recipe(backend: Backend) -> Recipe | None:
    return Recipe("", (), (), tuple(packages)) if (packages := backend.get("npm")) else None


def _may_share(backend: Backend) -> bool:
    """Whether the framework that an extra installs will do: no later file asks for other packages."""
    return (
        bool(backend.get("extra"))
        and not backend.get("python")
        and backend.owner("extra") is backend.owner("requirements")
    )


def interpreter(backend: Backend) -> Path:
    create = f"run `opconform env create {shlex.quote(backend.source)}`"
    if (packages := npm_recipe(backend)) and not packages.is_built:
        raise Unavailable("its npm packages are not installed", f"with Node.js installed, {create}")
    if given := _given_interpreter(backend):
        if not given.is_file():
            raise Unavailable(f"there is no interpreter at {given}", "correct 'python' in the backend file")
        return given
    recipe = python_recipe(backend)
    missing = [name for name in backend.extra_modules if not importlib.util.find_spec(name)]
    if recipe is None or (_may_share(backend) and not missing):
        return Path(sys.executable)
    if not recipe.is_built:
        if not _may_share(backend):
            raise Unavailable("its environment is not built", create)
        extra = f"install opconform's extra [{backend.get('extra')}]"
        raise Unavailable(f"{missing[0]} is not installed", f"{extra}, or {create}")
    return recipe.folder / "bin/python"


def create(recipe: Recipe) -> None:
    """The one place that downloads anything."""
    try:
        recipe.folder.parent.mkdir(parents=True, exist_ok=True)
        with filelock.FileLock(f"{recipe.folder}.lock"):
            if not recipe.is_built:
                shutil.rmtree(recipe.folder, ignore_errors=True)
                (_install_npm if recipe.npm else _install_python)(recipe)
                replace_file(recipe.folder / "complete", repr(recipe))
    except OSError as error:
        raise InputError(f"cannot build {recipe.folder}: {error}") from None


def _install_python(recipe: Recipe) -> None:
    uv = [sys.executable, "-m", "uv", "--quiet"]
    _run([*uv, "venv", "--no-project", "--python", recipe.python, str(recipe.folder)])
    constraints = recipe.folder / "build-constraints.txt"
    replace_file(constraints, "\n".join(recipe.build_constraints))
    target = ["--python", str(recipe.folder / "bin/python"), "--build-constraints", constraints.name]
    _run([*uv, "pip", "install", *target, "--", "numpy", *recipe.requirements], recipe.folder)


def _install_npm(recipe: Recipe) -> None:
    if not shutil.which("npm"):
        raise InputError("npm is not on the PATH; install Node.js")
    recipe.folder.mkdir()
    _run(
        [
            "npm",
            "install",
            "--prefix",
            str(recipe.folder),
            "--ignore-scripts",
            "--no-audit",
            "--no-fund",
            "--",
            *recipe.npm,
        ]
    )


def _run(command: list[str], folder: Path | None = None) -> None:
    # uv looks for interpreters on the PATH before it downloads one, and pyenv's inactive ones are not there.
    pyenv = Path(os.environ.get("PYENV_ROOT") or Path.home() / ".pyenv")
    path = os.pathsep.join([os.environ.get("PATH", ""), *map(str, sorted(pyenv.glob("versions/*/bin")))])
    if subprocess.run(
        command, cwd=folder, env=os.environ | {"PATH": path}, stdin=subprocess.DEVNULL
    ).returncode:
        raise InputError(f"this failed, for the reason above: {shlex.join(command)}")
