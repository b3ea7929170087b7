"""Runs the float64 samples of PyTorch's OpInfo table through `opconform.check`.

Each op is both kernel and reference. Exits 1 on a failure that opinfo_triage.yaml does not explain, and on
a cause in that file that explains nothing.
"""

import argparse
import dataclasses
import enum
import fnmatch
import gc
import json
import random
import sys
import time
import warnings
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import torch
import yaml
from torch.testing._internal.common_methods_invocations import op_db
from torch.testing._internal.common_utils import SEED, set_rng_seed
from torch.utils import _pytree as pytree

import opconform
from opconform.errors import InputError

TRIAGE = Path(__file__).with_name("opinfo_triage.yaml")
VERDICTS = {"pass", "fail"}
FAILING = {"fail", "crash", "spec_error"}
# The few samples with a larger tensor would take longer than all the others together.
LARGEST = 100_000


class Standing(enum.StrEnum):
    JUDGED = "lowered and judged"
    PARTLY = "some samples refused"
    UNJUDGED = "lowered, but a check has no verdict"
    REFUSED = "all samples refused"


@dataclasses.dataclass
class Entry:
    name: str
    samples: int = 0
    too_large: int = 0
    # For each check that some sample asked for, how many rows have each status.
    statuses: dict[str, dict[str, int]] = dataclasses.field(default_factory=dict)
    # Each has the sample's number and the message.
    refusals: list[list[Any]] = dataclasses.field(default_factory=list)
    # Each has the sample's number, the check, the status and the message.
    failures: list[list[Any]] = dataclasses.field(default_factory=list)
    seconds: float = 0.0

    @property
    def standing(self) -> Standing:
        if self.refusals:
            return Standing.REFUSED if len(self.refusals) == self.samples else Standing.PARTLY
        is_judged = self.samples and all(VERDICTS.intersection(found) for found in self.statuses.values())
        return Standing.JUDGED if is_judged else Standing.UNJUDGED


def with_real_results(op: Callable[..., Any]) -> Callable[..., Any]:
    def split(result: Any) -> Any:
        is_complex = isinstance(result, torch.Tensor) and result.is_complex()
        return torch.view_as_real(result.resolve_conj()) if is_complex else result

    return lambda *args, **kwargs: [split(result) for result in pytree.tree_leaves(op(*args, **kwargs))]


def options_for(
    function: Callable[..., Any], args: tuple[Any, ...], kwargs: dict[str, Any]
) -> dict[str, Any]:
    """What one call on copies shows: whether it has a gradient, and which arguments it overwrites."""
    given = dict(enumerate(args)) | kwargs
    copies = pytree.tree_map_only(torch.Tensor, torch.clone, given)
    try:
        results = function(*(copies[i] for i in range(len(args))), **{key: copies[key] for key in kwargs})
    except Exception:
        # `check` will refuse it, and say why.
        return {"checks": ["forward"]}
    has_gradient = any(getattr(result, "requires_grad", False) for result in results)
    dense = {key: x for key, x in given.items() if isinstance(x, torch.Tensor) and x.layout == torch.strided}
    changed = [key for key, x in dense.items() if not torch.equal(x.nan_to_num(), copies[key].nan_to_num())]
    return {"checks": ["forward", "backward"] if has_gradient else ["forward"], "mutates": changed}


def samples_of(info: Any, most: int | None) -> list[tuple[int, Any]]:
    set_rng_seed(SEED)
    # `info.sample_inputs` wraps this, and is slow to search the stack for a running test.
    samples = list(enumerate(info.sample_inputs_func(info, "cpu", torch.float64, info.supports_autograd)))
    return random.Random(0).sample(samples, most) if most and most < len(samples) else samples


def run(info: Any, most: int | None) -> Entry:
    entry, function, started = Entry(info.full_name), with_real_results(info.op), time.process_time()
    for number, sample in samples_of(info, most):
        args = (sample.input, *sample.args)
        sizes = [x.numel() for x in pytree.tree_leaves((args, sample.kwargs)) if isinstance(x, torch.Tensor)]
        if max(sizes, default=0) > LARGEST:
            entry.too_large += 1
            continue
        entry.samples += 1
        options = options_for(function, args, sample.kwargs)
        try:
            rows = opconform.check(function, function, args, sample.kwargs, tier="example", **options).rows
        except InputError as error:
            entry.refusals.append([number, str(error).splitlines()[0]])
            continue
        for row in rows:
            counts = entry.statuses.setdefault(row["check"], {})
            status = row["status"] + " with an empty input" * (row["status"] == "inconclusive" and 0 in sizes)
            counts[status] = counts.get(status, 0) + 1
            if row["status"] in FAILING:
                entry.failures.append([number, row["check"], row["status"], row.get("message", "")])
    entry.seconds = time.process_time() - started
    return entry


def entries(patterns: list[str], most: int | None, journal: Path | None) -> Iterator[Entry]:
    lines = journal.read_text().splitlines() if journal and journal.exists() else []
    done = {fields["name"]: Entry(**fields) for fields in map(json.loads, lines)}
    for info in op_db:
        is_selected = any(fnmatch.fnmatchcase(info.full_name, pattern) for pattern in patterns)
        # These list dtypes for the CPU, but run only on a GPU.
        needs_gpu = info.name.startswith("jiterator")
        if not is_selected or needs_gpu or torch.float64 not in info.supported_dtypes("cpu"):
            continue
        entry = done.get(info.full_name) or run(info, most)
        if journal and entry.name not in done:
            with journal.open("a") as file:
                print(json.dumps(dataclasses.asdict(entry)), file=file)
        yield entry


def print_entry(entry: Entry, sides: dict[tuple[str, str], str]) -> None:
    if entry.standing != Standing.JUDGED:
        print(f"{entry.name}: {entry.standing}", *(message for _, message in entry.refusals[:1]), sep=": ")
    for check in sorted({failure[1] for failure in entry.failures}):
        (number, _, status, message), *others = (f for f in entry.failures if f[1] == check)
        verdict = f"{status} ({sides.get((entry.name, check), 'UNTRIAGED')})"
        print(f"{entry.name}: {check}: {verdict} in sample {number} and {len(others)} more: {message}")


def print_totals(found: list[Entry]) -> None:
    samples, too_large = sum(e.samples for e in found), sum(e.too_large for e in found)
    print(f"\n{len(found)} entries, {samples} samples; {too_large} more were left out as too large")
    for standing, count in Counter(entry.standing for entry in found).most_common():
        print(f"{count:5} {standing}")
    judged = [entry for entry in found if entry.standing == Standing.JUDGED]
    backward, failing = sum("backward" in e.statuses for e in judged), sum(bool(e.failures) for e in judged)
    print(f"Of those judged, {backward} have a backward pass, and {failing} have failures.")
    rows = sum((Counter(counts) for entry in found for counts in entry.statuses.values()), Counter[str]())
    print("Rows:", ", ".join(f"{count} {status}" for status, count in rows.most_common()))
    print(f"{sum(entry.seconds for entry in found):.0f} CPU seconds.")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--entry", action="append", help="a name or a pattern; default: all")
    parser.add_argument("--samples", type=int, help="at most this many of an entry; default: all")
    parser.add_argument("--journal", type=Path, help="keeps each entry's results, and resumes from them")
    parser.add_argument("--triage", type=Path, default=TRIAGE)
    args = parser.parse_args()
    warnings.simplefilter("ignore")
    # Otherwise each full collection walks the whole table.
    gc.freeze()
    sides = {
        (name, cause["check"]): cause["side"]
        for cause in yaml.safe_load(args.triage.read_text()) or []
        for name in cause["entries"]
    }
    if not (found := list(entries(args.entry or ["*"], args.samples, args.journal))):
        parser.error("no float64 entry has such a name")
    for entry in found:
        print_entry(entry, sides)
    print_totals(found)
    failing = {(entry.name, failure[1]) for entry in found for failure in entry.failures}
    # A part of the table need not show every cause.
    stale = [] if args.entry or args.samples else sorted(sides.keys() - failing)
    for name, check in stale:
        print(f"{name}: {check}: triaged, but it does not fail")
    print(f"{len(untriaged := failing - sides.keys())} untriaged.")
    return 1 if untriaged or stale else 0


if __name__ == "__main__":
    sys.exit(main())
