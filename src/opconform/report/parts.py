"""Whether runs add up to all that they were asked for: each backend, in each shard, to the end."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import PurePath

from opconform.results import Results, Role, RunInfo

# Release 0.1.0 did not record whether its backends were named. It ran exactly these when they were not.
_DEFAULTS_OF_0_1 = {"chainer", "cupy", "jax", "keras", "nnabla", "numpy", "tensorflow", "torch"}


@dataclass(frozen=True)
class _Part:
    """One backend's share of one run."""

    run: RunInfo
    # Empty if the file does not tell; the part then stands for any backend.
    backend: str
    role: Role
    selection: tuple[object, ...]
    shard: int
    shards: int

    def is_beside(self, other: "_Part") -> bool:
        """Whether both were asked for the same, but for the shard."""
        is_same_backend = self.backend == other.backend or "" in (self.backend, other.backend)
        return is_same_backend and self.selection == other.selection


def with_roles(results: Results) -> Results:
    """For a file that does not list each run's backends, they are taken from its rows."""
    if all(run.backends for run in results.runs):
        return results
    reasons: defaultdict[int, dict[str, str]] = defaultdict(dict)
    for row in results.results:
        of_run = reasons[row.run or 0]
        is_missing = row.status == "unavailable"
        of_run[row.backend] = (
            (row.message or "no reason given") if is_missing else of_run.get(row.backend, "")
        )

    def roles(run: RunInfo, found: dict[str, str]) -> dict[str, Role]:
        # A merge may have dropped some of a run's rows, so all the file's backends count.
        is_default = found.keys() <= _DEFAULTS_OF_0_1 <= results.backends.keys()
        is_named = "opconform" in run.versions and not is_default
        return {name: Role("named" if is_named else "optional", reason) for name, reason in found.items()}

    runs = [
        replace(run, backends=run.backends or roles(run, reasons[i])) for i, run in enumerate(results.runs)
    ]
    return replace(results, runs=runs)


def incompleteness(results: Results) -> list[str]:
    """The runs that were cut short and not made again, and the shards that are missing."""
    parts = _parts(results)
    whole = [part for part in parts if not part.run.partial]
    cut = [f"Partial run: {p.run.partial}" for p in parts if p.run.partial and not _is_made_up(p, whole)]
    return [*dict.fromkeys(cut), *_missing_shards(parts)]


def lacks_shards(results: Results) -> bool:
    return any(_missing_shards(_parts(results)))


def not_started(results: Results) -> Iterator[str]:
    """The backends that had to start and did not, unless another run did their work."""
    parts = _parts(results)
    started = [part for part in parts if not part.role.unavailable and not part.run.partial]
    failed = {
        part.backend: part.role.unavailable
        for part in parts
        if part.role.unavailable
        and (part.role.need != "optional" or part.role.broken)
        and not _is_made_up(part, started)
    }
    return (f"{name} is unavailable: {reason}" for name, reason in failed.items())


def _parts(results: Results) -> list[_Part]:
    return [
        _Part(run, backend, role, _selection(run), *_shard(run))
        for run in results.runs
        for backend, role in (run.backends or {"": Role()}).items()
    ]


def _shard(run: RunInfo) -> tuple[int, int]:
    found = re.fullmatch(r"(\d{1,9})/(\d{1,9})", str(run.settings.get("shard")))
    return (int(found[1]), int(found[2])) if found else (1, 1)


def _selection(run: RunInfo) -> tuple[object, ...]:
    """The options that choose a run's cases and data."""

    def given(name: str) -> frozenset[str]:
        values = run.settings.get(name)
        return frozenset(map(str, values if isinstance(values, list) else ()))

    # Machines check a project out in different places.
    specs = frozenset(PurePath(p.name) if p.is_absolute() else p for p in map(PurePath, given("specs")))
    return run.tier, run.seed, specs, *map(given, ("ops", "excluded", "checks", "dtypes", "cases"))


def _held(part: _Part, parts: list[_Part]) -> set[int]:
    """The shards of its split that are among `parts`."""
    return {other.shard for other in parts if other.is_beside(part) and other.shards == part.shards}


def _is_covered(part: _Part, parts: list[_Part]) -> bool:
    """Whether `parts` hold every shard of some split of its work."""
    splits = {other.shards: other for other in parts if other.is_beside(part)}
    return any(len(_held(replace(part, shards=count), parts)) >= count for count in splits)


def _is_made_up(part: _Part, parts: list[_Part]) -> bool:
    """Another tool's file need not say what it selected, so nothing is known to repeat its work."""
    is_repeated = part.shard in _held(part, parts) or _is_covered(part, parts)
    return is_repeated and "opconform" in part.run.versions


def _missing_shards(parts: list[_Part]) -> Iterator[str]:
    lacking: defaultdict[tuple[int, str], dict[str, None]] = defaultdict(dict)
    # A part that was cut short or did not start is told of as such, and makes up for no other split.
    sound = [part for part in parts if not part.run.partial and not part.role.unavailable]
    for part in {(p.backend, p.selection, p.shards): p for p in parts}.values():
        if len(held := _held(part, parts)) < part.shards and not _is_covered(part, sound):
            lacking[part.shards, ", ".join(map(str, sorted(held)))][part.backend] = None
    differ = len({part.selection for part in parts}) > 1
    flags = "--spec, --op, --exclude, --check, --dtype, --case, --tier and --seed"
    hint = f" Shards add up only under the same {flags}."
    for (count, listed), backends in lacking.items():
        whose = f" for {names}" if (names := ", ".join(filter(None, backends))) else ""
        yield f"Partial: of {count} shards, these results hold only {listed}{whose}.{hint * differ}"
