"""Counts alarms over many seeds, leaving out rows that a known deviation explains."""

import argparse
from collections import Counter
from dataclasses import replace
from pathlib import Path

from opconform.oracle.cache import Oracle
from opconform.runner.items import Runner
from opconform.runner.options import Options
from opconform.runner.plan import make_plan

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--backend", action="append", default=[], help="default: numpy and torch")
parser.add_argument("--op", action="append", default=[], help="default: all")
parser.add_argument("--spec", action="append", default=[], type=Path, help="default: the shipped specs")
parser.add_argument("--dtype", action="append", default=[], help="default: all")
parser.add_argument("--check", action="append", default=[], help="default: all")
parser.add_argument("--forms", action="store_true", help="only each op's default case, which takes the forms")
parser.add_argument("--seeds", type=int, default=20)
parser.add_argument("--first-seed", type=int, default=1, help="for sharing the seeds among processes")
args = parser.parse_args()

backends = tuple(args.backend or ("numpy", "torch"))
plan = make_plan(
    Options(
        backends, tuple(args.spec), tuple(args.op), tuple(args.check), tuple(args.dtype), call_timeout=300
    )
)
if args.forms:
    defaults = tuple(f"{op}/{spec.steady_dtype}" for op, spec in plan.specs.items())
    plan = make_plan(replace(plan.options, ops=(), cases=defaults))
runners = {name: Runner(plan) for name in plan.backends}
# These seeds would only crowd the cache on disk.
oracle = Oracle(None)
for runner in runners.values():
    runner.oracle = oracle
counts: Counter[str] = Counter()
narrowest = 0.0, ""
for seed in range(args.first_seed, args.first_seed + args.seeds):
    plan.options = replace(plan.options, seed=seed)
    # Op by op, so that the backends share what the oracle holds in memory.
    for item in sorted(plan.items, key=lambda item: item.op):
        for row in runners[item.backend].run(item).rows:
            counts[row.status] += 1
            place = f"--backend {row.backend} --case '{row.case}' --check {row.check} --seed {seed}"
            if row.status in ("fail", "crash", "spec_error"):
                print(f"{row.status}: {place}: ratio {row.ratio}; {row.message}", flush=True)
            elif row.status == "pass" and row.judged == row.elements:
                narrowest = max(narrowest, (row.ratio or 0.0, place))
    print(f"after seed {seed}: {dict(counts)}", flush=True)
for runner in runners.values():
    runner.close()
print(f"{len(plan.specs)} ops, {args.seeds} seeds: {dict(counts)}")
print(f"narrowest pass: ratio {narrowest[0]} at {narrowest[1]}")
raise SystemExit(any(counts[status] for status in ("fail", "crash", "spec_error")))
