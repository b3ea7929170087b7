"""Runs the float64 samples of PyTorch's OpInfo table through `opconform.check`.

Each op is both kernel and reference. Exits 1 on a failure that opinfo_triage.yaml does not explain.
"""

import argparse
import dataclasses
import enum
import fnmatch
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
from torch.utils import _pytree as pytree

import opconform
from opconform.errors import InputError

TRIAGE = Path(__file__).with_name("opinfo_triage.yaml")
FAILING = {"fail", "crash", "spec_error"}


class Standing(enum.StrEnum):
    JUDGED = "lowered and judged"
    PARTLY = "some samples refused"
    UNJUDGED = "lowered, but a check has no verdict"
    REFUSED = "all samples refused"


@dataclasses.dataclass
class Entry:
    name: str
    samples: int = 0
    # The checks that some sample asked for, and those of them that have a verdict.
    asked: list[str] = dataclasses.field(default_factory=list)
    judged: list[str] = dataclasses.field(default_factory=list)
    refusals: list[str] = dataclasses.field(default_factory=list)
    # Each has the sample's number, the check, the status and the message.
    failures: list[list[Any]] = dataclasses.field(default_factory=list)
    seconds: float = 0.0

    @property
    def standing(self) -> Standing:
        if self.refusals:
            return Standing.REFUSED if len(self.refusals) == self.samples else Standing.PARTLY
        return Standing.JUDGED if self.samples and self.asked == self.judged else Standing.UNJUDGED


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
    samples = list(enumerate(info.sample_inputs("cpu", torch.float64, requires_grad=info.supports_autograd)))
    return random.Random(0).sample(samples, most) if most and most < len(samples) else samples


def run(info: Any, most: int | None) -> Entry:
    entry, function, started = Entry(info.full_name), with_real_results(info.op), time.process_time()
    for number, sample in samples_of(info, most):
        args, entry.samples = (sample.input, *sample.args), entry.samples + 1
        options = options_for(function, args, sample.kwargs)
        try:
            rows = opconform.check(function, function, args, sample.kwargs, tier="example", **options).rows
        except InputError as error:
            entry.refusals.append(str(error).splitlines()[0])
            continue
        entry.asked = sorted({*entry.asked, *options["checks"]})
        entry.judged = sorted({*entry.judged, *(r["check"] for r in rows if r["status"] in ("pass", "fail"))})
        entry.failures += [
            [number, row["check"], row["status"], row.get("message", "")]
            for row in rows
            if row["status"] in FAILING
        ]
    entry.seconds = time.process_time() - started
    return entry


def entries(patterns: list[str], most: int | None, journal: Path | None) -> Iterator[Entry]:
    lines = journal.read_text().splitlines() if journal and journal.exists() else []
    done = {fields["name"]: Entry(**fields) for fields in map(json.loads, lines)}
    for info in op_db:
        is_selected = any(fnmatch.fnmatchcase(info.full_name, pattern) for pattern in patterns)
        if not is_selected or torch.float64 not in info.supported_dtypes("cpu"):
            continue
        entry = done.get(info.full_name) or run(info, most)
        if journal and entry.name not in done:
            with journal.open("a") as file:
                print(json.dumps(dataclasses.asdict(entry)), file=file)
        yield entry


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--entry", action="append", help="a name or a pattern; default: all")
    parser.add_argument("--samples", type=int, help="at most this many of an entry; default: all")
    parser.add_argument("--journal", type=Path, help="keeps each entry's results, and resumes from them")
    parser.add_argument("--triage", type=Path, default=TRIAGE)
    args = parser.parse_args()
    warnings.simplefilter("ignore")
    causes = {
        (name, cause["check"]): cause["side"]
        for cause in yaml.safe_load(args.triage.read_text()) or []
        for name in cause["entries"]
    }
    found, untriaged = list(entries(args.entry or ["*"], args.samples, args.journal)), 0
    if not found:
        parser.error("no float64 entry has such a name")
    for entry in found:
        if entry.standing != Standing.JUDGED:
            print(f"{entry.name}: {entry.standing}", *entry.refusals[:1], sep=": ")
        for check in sorted({failure[1] for failure in entry.failures}):
            (number, _, status, message), *others = (f for f in entry.failures if f[1] == check)
            side = causes.get((entry.name, check), "UNTRIAGED")
            untriaged += (entry.name, check) not in causes
            print(
                f"{entry.name}: {check}: {status} ({side}) in sample {number} and {len(others)} more: {message}"
            )
    print(f"\n{len(found)} entries, {sum(entry.samples for entry in found)} samples")
    for standing, count in Counter(entry.standing for entry in found).most_common():
        print(f"{count:5} {standing}")
    judged = [entry for entry in found if entry.standing == Standing.JUDGED]
    with_backward, failing = (
        sum("backward" in e.judged for e in judged),
        sum(bool(e.failures) for e in judged),
    )
    print(f"Of those judged, {with_backward} have a backward pass, and {failing} have failures.")
    print(f"{untriaged} untriaged. {sum(entry.seconds for entry in found):.0f} CPU seconds.")
    return 1 if untriaged else 0


if __name__ == "__main__":
    sys.exit(main())
