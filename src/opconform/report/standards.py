"""How a run's backends fare on a list of ops, such as ONNX's."""

import functools
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

import yaml

from opconform.errors import InputError, suggest
from opconform.report.items import backend_order, unbound
from opconform.results import FAILURES, Results

LISTS = ("aten", "array_api", "onnx")
# An op of a list has the first of these that any of its specs has.
STATES = {
    "fail": "a row failed",
    "known": "its only failures are known deviations",
    "pass": "rows passed, and none failed",
    "unjudged": "it is bound, and no row has a verdict",
    "unbound": "the backend has no binding",
    "not run": "it has a spec that the run did not include",
    "no spec": "no spec has this name yet",
    "left out": "there is nothing that a spec could check",
}
_MOST_BYTES = 1 << 20
# By op and then by list: its names there.
Names = Mapping[str, Mapping[str, Sequence[str]]]


@dataclass(frozen=True)
class OpList:
    # The key under a spec's `names`. Empty for a user's list, in which any name counts.
    key: str
    title: str
    ops: Sequence[str]
    source: str = ""
    # The reason for each.
    left_out: Mapping[str, str] = field(default_factory=dict)

    def specs(self, names: Names) -> dict[str, list[str]]:
        found = defaultdict(list)
        for op, lists in names.items():
            every = [op, *(name for some in lists.values() for name in some)]
            for name in dict.fromkeys(lists.get(self.key, ()) if self.key else every):
                found[name].append(op)
        return found


@functools.cache
def shipped_list(key: str) -> OpList:
    data = yaml.load((Path(__file__).with_name("lists") / f"{key}.yaml").read_bytes(), yaml.BaseLoader)
    reasons = {op: reason for reason, ops in data["left_out"].items() for op in ops}
    return OpList(key, data["title"], data["ops"], data["source"], reasons)


def load_list(source: str) -> OpList:
    """A shipped list's name, or a text file with an op's name on each line."""
    if source in LISTS:
        return shipped_list(source)
    path = Path(source)
    if not path.is_file():
        raise InputError(
            f"--list {source}: neither one of {', '.join(LISTS)} nor a file{suggest(source, LISTS)}"
        )
    if path.stat().st_size > _MOST_BYTES:
        raise InputError(f"{path}: over the limit of 1 MiB for a list of ops")
    try:
        lines = path.read_text("utf-8-sig").splitlines()
    except (OSError, UnicodeDecodeError) as error:
        raise InputError(f"{path}: cannot be read as UTF-8 text: {error}") from None
    names = {number: line.partition("#")[0].split() for number, line in enumerate(lines, 1)}
    for number, words in names.items():
        if len(words) > 1 or any("," in word for word in words):
            raise InputError(f"{path}:{number}: expected one op's name on each line")
    if not any(names.values()):
        raise InputError(f"{path}: it names no op")
    return OpList("", path.name, list(dict.fromkeys(words[0] for words in names.values() if words)))


def states(results: Results, ops: OpList, others: Names | None = None) -> dict[str, dict[str, str]]:
    """By backend and op of the list. `others` has the names of specs that the results may lack."""
    names = dict(others or {}) | {
        op: info.names for op, info in results.ops.items() if info.names or info.source
    }
    specs, lacking = ops.specs(names), unbound(results)
    statuses = defaultdict(set)
    for row in results.results:
        statuses[row.op, row.backend].add(row.status)

    def of_spec(op: str, backend: str) -> str:
        seen = statuses[op, backend] - {"not_run", "unavailable"}
        holds = {
            "fail": not seen.isdisjoint([*FAILURES, "spec_error"]),
            "known": "known" in seen,
            "pass": "pass" in seen,
            "unbound": (op, backend) in lacking,
            "unjudged": bool(seen),
        }
        return next((state for state, is_so in holds.items() if is_so), "not run")

    def of_listed(name: str, backend: str) -> str:
        # Each op of a shipped list has a spec or a reason.
        absent = "left out" if name in ops.left_out else "not run" if ops.key else "no spec"
        found = (of_spec(op, backend) for op in specs.get(name, ()))
        return min(found, key=list(STATES).index, default=absent)

    return {
        backend: {name: of_listed(name, backend) for name in ops.ops} for backend in backend_order(results)
    }


def counts(by_op: Mapping[str, str]) -> str:
    found = Counter(by_op.values())
    return ", ".join(f"{found[state]} {state}" for state in STATES if found[state])


def of_report(results: Results) -> dict[str, dict[str, dict[str, str]]]:
    """By title, for each shipped list in which some op of the results has a name."""
    keys = [key for key in LISTS if any(key in info.names for info in results.ops.values())]
    return {shipped_list(key).title: states(results, shipped_list(key)) for key in keys}
