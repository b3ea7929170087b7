"""A run's options, as pytest's command line and ini files give them."""

import shlex
from pathlib import Path
from typing import Any

import iniconfig
import pytest

from opconform.errors import InputError
from opconform.runner.options import DEFAULT_CALL_TIMEOUT, HELP, Options, parse_must_detect

_LISTS = ("backend", "spec", "op", "exclude", "check", "dtype", "case")
_SWITCHES = ("resume", "require-backends", "strict-known", "carry-known")
_BACKENDS, _SPECS = "opconform_backends", "opconform_specs"


def register(parser: pytest.Parser) -> None:
    """Each has a prefixed name, and its plain one too unless another plugin has that."""
    # pytest 8.0 gives an option that is added late no value unless it has a default.
    flags: dict[str, dict[str, Any]] = {
        **{name: {"action": "append", "default": [], "metavar": name.upper()} for name in _LISTS},
        "tier": {"default": "quick", "metavar": "TIER"},
        "seed": {"type": int, "default": 0, "metavar": "N"},
        "call-timeout": {"type": float, "default": DEFAULT_CALL_TIMEOUT, "metavar": "SECONDS"},
        "out": {"default": "reports", "metavar": "DIR"},
        "baseline": {"default": None, "metavar": "FILE"},
        "shard": {"default": "", "metavar": "I/N"},
        "must-detect": {"default": None, "metavar": "E"},
        **{name: {"action": "store_true", "default": False} for name in _SWITCHES},
    }
    # pytest has no public list of its options.
    groups = parser._anonymous, *parser._groups
    taken = {name for group in groups for option in group.options for name in option.names()}
    for name, settings in flags.items():
        if (prefixed := f"--opconform-{name}") not in taken:
            names = [each for each in (f"--{name}", prefixed) if each not in taken]
            parser.getgroup("opconform").addoption(
                *names, dest=f"opconform_{name}", help=HELP[name], **settings
            )
    parser.addini(_BACKENDS, "The backends when no --backend is given.", "linelist")
    parser.addini(_SPECS, "The specs when no --spec is given.", "paths")


def options_of(config: pytest.Config, suites: list[Path], baseline: Path | None) -> Options:
    """`suites` are the folders whose conftest.py has the hooks."""

    def get(name: str) -> Any:
        return config.getoption(f"opconform_{name}")

    folder, backends, specs = _defaults(config, suites)
    listed = [str(folder / name) if (folder / name).is_file() else name for name in backends]
    return Options(
        backends=tuple(get("backend") or listed),
        specs=tuple(map(Path, get("spec") or specs)),
        ops=tuple(get("op")),
        excluded=tuple(get("exclude")),
        checks=tuple(get("check")),
        dtypes=tuple(get("dtype")),
        cases=tuple(get("case")),
        tier=get("tier"),
        seed=get("seed"),
        call_timeout=get("call-timeout"),
        out=Path(get("out")),
        baseline=baseline,
        shard=get("shard"),
        require_backends=get("require-backends"),
        strict_known=get("strict-known"),
        carry_known=get("carry-known"),
        must_detect=parse_must_detect(get("must-detect")),
        resume=get("resume"),
    )


def _defaults(config: pytest.Config, suites: list[Path]) -> tuple[Path, list[str], list[Path]]:
    """pytest reads a suite's own ini file only if no other folder is collected with it."""
    backends, specs = config.getini(_BACKENDS), config.getini(_SPECS)
    files = [] if backends or specs else [suite / "pytest.ini" for suite in suites]
    own = {file: keys for file in files if file.is_file() and any(keys := _keys(file))}
    if len(own) > 1:
        listed = " and ".join(map(str, own))
        raise InputError(f"{listed} each name backends or specs; give pytest one of their folders")
    for file, (lines, words) in own.items():
        return file.parent, lines.splitlines(), [file.parent / word for word in shlex.split(words)]
    return (config.inipath.parent if config.inipath else config.rootpath), backends, specs


def _keys(file: Path) -> tuple[str, str]:
    try:
        section = iniconfig.IniConfig(file).sections.get("pytest", {})
    except iniconfig.ParseError as error:
        raise InputError(str(error)) from None
    return section.get(_BACKENDS, "").strip(), section.get(_SPECS, "")
