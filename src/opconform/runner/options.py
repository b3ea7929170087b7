"""What a run is asked to do, through either door."""

import math
import re
from dataclasses import dataclass, fields
from fnmatch import fnmatchcase
from functools import cached_property
from pathlib import Path
from typing import Any

from opconform.checks import CHECKS, Check
from opconform.dtypes import GROUPS, NAMES, ungrouped
from opconform.errors import InputError, suggest
from opconform.ids import TIERS

DEFAULT_CALL_TIMEOUT = 60.0

HELP = {
    "backend": "A shipped backend's name, or a backend file. May be repeated. Default: the default backends.",
    "spec": "A spec file or a folder of them, in place of the shipped specs. May be repeated.",
    "op": "An op's name, or a pattern such as 'conv*'. May be repeated.",
    "exclude": "Leave out the ops that match this name or pattern, even if --op has them. May be repeated.",
    "check": f"One of {', '.join(CHECKS)}. May be repeated.",
    "dtype": f"One of {', '.join(NAMES)}, or a group: {', '.join(GROUPS)}. May be repeated.",
    "case": "A case id, whether or not a tier holds it. May be repeated.",
    "tier": f"One of {', '.join(TIERS)}. Each holds the cases of the one before it.",
    "seed": "Changes the data, and not the choice of cases.",
    "call-timeout": "Seconds that one call of a kernel, or one evaluation of a reference, may take.",
    "out": "The folder for results.json, index.html, matrix.md and junit.xml.",
    "resume": "Finish the run that was cut short in --out, and keep the items that it finished.",
    "baseline": "An earlier results.json to compare with.",
    "shard": "I/N: run the I-th of N parts, counted from 1.",
    "require-backends": "Fail if a default backend is unavailable, unless it needs a GPU.",
    "strict-known": "Fail if a known deviation matches rows and explains none.",
    "carry-known": "Apply known deviations that were recorded for other versions of a framework.",
    "must-detect": "Fail if some op, backend, dtype and check would pass results that are too large by this "
    "share of themselves. A number such as 0.02, or a percentage.",
}


def parse_must_detect(text: str | None) -> float | None:
    if text is None:
        return None
    try:
        number = float(text.removesuffix("%"))
    except ValueError:
        number = math.nan
    # Rounded, since 0.7 / 100 is a little less than 0.007.
    found = float(f"{number / 100:.12g}") if text.endswith("%") else number
    if not 0 < found < math.inf:
        raise InputError(f"--must-detect {text}: expected a number above 0, such as 0.02 or 2%")
    return found


@dataclass(frozen=True)
class Options:
    backends: tuple[str, ...] = ()
    specs: tuple[Path, ...] = ()
    ops: tuple[str, ...] = ()
    checks: tuple[str, ...] = ()
    dtypes: tuple[str, ...] = ()
    cases: tuple[str, ...] = ()
    tier: str = "quick"
    seed: int = 0
    call_timeout: float = DEFAULT_CALL_TIMEOUT
    out: Path = Path("reports")
    baseline: Path | None = None
    shard: str = ""
    require_backends: bool = False
    strict_known: bool = False
    must_detect: float | None = None
    resume: bool = False
    carry_known: bool = False
    excluded: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        object.__setattr__(self, "dtypes", tuple(ungrouped(self.dtypes)))
        choices = [
            ("check", self.checks, CHECKS),
            ("dtype", self.dtypes, NAMES),
            ("tier", [self.tier], TIERS),
        ]
        problems = [
            f"--{flag} {value}: not one of {', '.join(known)}{suggest(value, known)}"
            for flag, values, known in choices
            for value in values
            if value not in known
        ]
        if not self.call_timeout > 0:
            problems.append(f"--call-timeout {self.call_timeout:g}: must be more than 0 seconds")
        if self.shard and not (
            re.fullmatch(r"[0-9]{1,9}/[0-9]{1,9}", self.shard) and 1 <= self.part[0] <= self.part[1]
        ):
            problems.append(f"--shard {self.shard}: expected I/N with 1 <= I <= N, such as 2/4")
        if problems:
            raise InputError(*problems)

    @property
    def part(self) -> tuple[int, int]:
        index, count = (self.shard or "1/1").split("/")
        return int(index), int(count)

    def excludes(self, op: str) -> bool:
        return any(fnmatchcase(op, pattern) for pattern in self.excluded)

    @cached_property
    def selected_checks(self) -> list[Check]:
        return [check for check in CHECKS if check in (self.checks or CHECKS)]

    @cached_property
    def order(self) -> int:
        """The highest derivative that the oracle has to take."""
        return max(check.quantity.order for check in self.selected_checks)

    def settings(self) -> dict[str, Any]:
        """The options that were given and that select or gate, for the results file."""
        selecting = "specs", "ops", "excluded", "checks", "dtypes", "cases", "shard"
        names = *selecting, "call_timeout", "must_detect", "strict_known", "carry_known"
        given = {
            f.name: getattr(self, f.name)
            for f in fields(self)
            if f.name in names and getattr(self, f.name) != f.default
        }
        return {
            name: list(map(str, value)) if isinstance(value, tuple) else value
            for name, value in given.items()
        }
