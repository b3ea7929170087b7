"""Faulty 16-bit kernels under opconform and two rules of thumb: the 16-bit tables of docs/peers.md.

    python benchmarks/peers/narrow/compare.py [--op OP]... [--seed N]

Exits 1 if opconform misses a fault that a peer catches, or rejects a correct version.
"""

import argparse
import itertools
import json
import tempfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path

import torch
from narrow_correct import PLAIN, T
from narrow_faults import CORRECT, KERNELS

from opconform.cases import sizes
from opconform.cases.data import draw_operands
from opconform.cases.naming import case_of
from opconform.results import FAILURES
from opconform.runner.items import Runner
from opconform.runner.judge import judge
from opconform.runner.options import Options
from opconform.runner.plan import make_plan
from opconform.runner.support import bounds_of
from opconform.spec.load import load_specs
from opconform.spec.op import Spec

HERE = Path(__file__).resolve().parent
DTYPES = ("float16", "bfloat16")
# The peers' rows and columns: hidden sizes, one with a remainder, a vocabulary, and a long batch.
SHAPES = ((16, 4096), (16, 4099), (8, 32_000), (1024, 512))
# A kernel's name, and a dtype.
Trial = tuple[str, str]


@dataclass
class Score:
    # Each with an input that raised the alarm.
    alarms: dict[Trial, str] = field(default_factory=dict)
    # opconform's alone: the alarms that a long case raised, and each trial's largest ratio.
    wide: set[Trial] = field(default_factory=set)
    ratios: dict[Trial, float] = field(default_factory=dict)


def kernels_of(op: str) -> list[str]:
    return [name for name in KERNELS if name.startswith(f"{op}.")]


def bindings(spec: Spec, computes_in: str | None) -> dict[str, object]:
    """A composition cannot claim `computes_in`, so it makes no claim in either run."""
    found = {
        name.partition(".")[2]: {
            "forward": f"narrow_faults.KERNELS[{name!r}]({', '.join(spec.model.inputs)})",
            "mixed": True,
            "computes_in": None if name.endswith(".composed") else computes_in,
        }
        for name in kernels_of(spec.op)
    }
    return {**found.pop("fused"), "variants": found}


def with_opconform(specs: dict[str, Spec], seed: int, computes_in: str | None) -> Score:
    backend = {"name": "kernels", "extends": "torch", "imports": ["narrow_faults"]}
    bound = {op: bindings(spec, computes_in) for op, spec in specs.items()}
    with tempfile.TemporaryDirectory() as work:
        path, score = Path(work) / "kernels.yaml", Score()
        path.write_text(json.dumps(backend | {"bindings": bound, "env": {"PYTHONPATH": str(HERE)}}))
        options = Options((str(path),), (HERE / "specs",), tuple(specs), ("forward", "backward"), DTYPES)
        with Runner(plan := make_plan(replace(options, seed=seed))) as runner:
            site = replace(runner.site("kernels"), finds_causes=False)
            for item in plan.items:
                spec = plan.specs[item.op]
                for verdict in judge(
                    site, bounds_of(spec, site.executor.backend), item.check, plan.cases(spec)
                ):
                    row, job = verdict.row, verdict.job
                    if row.status == "spec_error" or row.symptom in ("exception", "crash"):
                        raise RuntimeError(f"{row.case} {row.variant}: {row.message}")
                    trial = f"{row.op}.{job.variant.binding or 'fused'}", row.dtype
                    score.ratios[trial] = max(score.ratios.get(trial, 0), row.ratio or 0)
                    if row.status in FAILURES:
                        score.alarms.setdefault(trial, f"{row.case} {row.check}: {row.message}")
                        score.wide |= {trial} if sizes.is_long(spec, job.case.settings) else set()
    return score


def assert_close(actual: T, exact: T, plain: T) -> bool:
    try:
        torch.testing.assert_close(actual, exact.to(actual.dtype))
    except AssertionError:
        return False
    return True


def twice_plain(actual: T, exact: T, plain: T) -> bool:
    return bool((actual - exact).abs().max() <= 2 * (plain - exact).abs().max())


PEERS = {"assert_close": assert_close, "FlashAttention's rule": twice_plain}


def results(function: Callable[..., T], xs: list[T], gy: T) -> list[T]:
    """The output, and each gradient. A missing one counts as zero."""
    xs = [x.detach().requires_grad_(x.is_floating_point()) for x in xs]
    y, leaves = function(*xs), [x for x in xs if x.requires_grad]
    return [y.detach(), *torch.autograd.grad(y, leaves, gy.to(y.dtype), materialize_grads=True)]


def with_peers(specs: dict[str, Spec], seed: int) -> dict[str, Score]:
    """A peer catches a fault only in a tensor that it passes for the fused version."""
    scores = {label: Score() for label in PEERS}
    torch.manual_seed(seed)
    for (op, spec), dtype, (rows, columns) in itertools.product(specs.items(), DTYPES, SHAPES):
        case = case_of(spec, {"rows": rows, "columns": columns}, dtype)
        wide = [torch.tensor(x) for x in draw_operands(spec, case, seed).arrays.values()]
        xs = [x.to(getattr(torch, dtype)) if x.is_floating_point() else x for x in wide]
        gy = torch.randn_like(PLAIN[op](*xs))
        exact, plain = results(PLAIN[op], wide, gy), results(PLAIN[op], xs, gy)
        found = {name: results(KERNELS[name], xs, gy) for name in kernels_of(op)}
        for label, passes in PEERS.items():
            fair = list(map(passes, found[f"{op}.fused"], exact, plain))
            for name, tensors in found.items():
                counted = zip(fair, map(passes, tensors, exact, plain))
                if any(not passed and (is_fair or name in CORRECT) for is_fair, passed in counted):
                    scores[label].alarms.setdefault((name, dtype), case.id)
    return scores


def tables(scores: dict[str, Score], names: list[str]) -> Iterator[str]:
    faults = [name for name in names if name not in CORRECT]
    groups = [faults, *([name for name in names if name.endswith(kind)] for kind in (".fused", ".composed"))]
    heads = zip(("Caught", "Fused versions rejected", "Composed versions rejected"), groups)
    yield f"| Tool | {' | '.join(f'{head}, of {len(DTYPES) * len(group)}' for head, group in heads)} |"
    yield "|---|---|---|---|"
    for label, score in scores.items():
        counts = [sum(name in group for name, _ in score.alarms) for group in groups]
        yield f"| {label} | {' | '.join(map(str, counts))} |"
    yield f"\n| Fault | {' | '.join(scores)} |\n|---|{'---|' * len(scores)}"
    for name in faults:
        caught = [[dtype for dtype in DTYPES if (name, dtype) in score.alarms] for score in scores.values()]
        cells = ["yes" if len(dtypes) == len(DTYPES) else "".join(dtypes) or "no" for dtypes in caught]
        if set(cells) != {"yes"}:
            yield f"| `{name}` | {' | '.join(cells)} |"


def shortfalls(score: Score, peers: dict[str, Score]) -> Iterator[str]:
    for (name, _), alarm in score.alarms.items():
        yield from [f"rejects {name}: {alarm}"] * (name in CORRECT)
    for label, peer in peers.items():
        for (name, dtype), case in peer.alarms.items():
            if name not in CORRECT and (name, dtype) not in score.alarms:
                yield f"misses {name} at a ratio of {score.ratios[name, dtype]}; {label} catches it in {case}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--op", action="append", choices=PLAIN)
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    torch.set_num_threads(1)
    specs = {op: s for op, s in load_specs([HERE / "specs"])[0].items() if op in (arguments.op or [op])}
    claims = {"opconform": None, "opconform, `computes_in`": "float32"}
    ours = {label: with_opconform(specs, arguments.seed, claim) for label, claim in claims.items()}
    peers = with_peers(specs, arguments.seed)
    print(*tables(ours | peers, [name for op in specs for name in kernels_of(op)]), "", sep="\n")
    for label, score in ours.items():
        small = [" in ".join(t) for t in score.alarms if t not in score.wide and t[0] not in CORRECT]
        print(f"{label} catches only on small cases: {', '.join(small) or 'none'}")
    problems = [f"{label} {text}" for label, score in ours.items() for text in shortfalls(score, peers)]
    print(*problems, sep="\n")
    raise SystemExit(bool(problems))


if __name__ == "__main__":
    main()
