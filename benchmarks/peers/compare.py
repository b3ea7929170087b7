"""Faulty kernels and their correct versions, under opconform and its peers: the tables of docs/peers.md.

    python benchmarks/peers/compare.py [--op OP]... [--work DIR]

With --work, a part whose result is already in that folder is not run again.
"""

import argparse
import json
import os
import pickle
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
from faults import KERNELS

from opconform.backends.environments import interpreter
from opconform.cases.data import direction, draw_operands
from opconform.cases.naming import case_of
from opconform.cases.regimes import REGIMES
from opconform.cases.tiers import draw
from opconform.definition.scope import outputs_of, scope
from opconform.ids import Case
from opconform.results import FAILURES
from opconform.runner.items import Runner
from opconform.runner.options import Options
from opconform.runner.plan import make_plan
from opconform.spec.backend import load_backend
from opconform.spec.load import load_specs
from opconform.spec.op import Spec
from opconform.worker.layouts import place

HERE = Path(__file__).resolve().parent
DTYPES = ("float64", "float32", "float16")
PEERS = {"torch": ["gradcheck slow", "gradcheck fast"], "jax": ["check_grads"], "chainer": ["gradient_check"]}
# The peers' manuals rule out points where an op has no derivative.
KINKED, AT_KINKS = ("relu", "elu", "max"), ("zeros", "one_zero", "ties", "integers", "spread")
TIED = ("pm30", "pm100", "pm1e3", "pm1e9")


def binding(name: str, spec: Spec) -> dict[str, str]:
    params = "".join(f", {param}={param}" for param in sorted(spec.reference_params))
    kernel, xs = f"faults.KERNELS[{name!r}](x.dtype{params})", ", ".join(spec.model.inputs)
    floats = [n for n, declared in spec.model.inputs.items() if not declared.dtype]
    vs = ", ".join(f"tangents[{n!r}]" for n in floats)
    return {
        "forward": f"{kernel}('forward', {xs})[0]",
        "backward": f"dict(zip({floats}, {kernel}('backward', {xs}, gy)))",
        "double_backward": f"dict(zip({[*floats, 'gy']}, {kernel}('double_backward', {xs}, gy, {vs})))",
    }


def with_opconform(specs: dict[str, Spec], work: Path) -> None:
    """An ordinary run of tier quick. Each fault is a variant of its correct version's binding."""
    bindings = {
        op: {
            **binding(op, spec),
            "variants": {n.partition(".")[2]: binding(n, spec) for n in KERNELS if n.startswith(f"{op}.")},
        }
        for op, spec in specs.items()
    }
    backend = {"name": "kernels", "extends": "arrays", "imports": ["faults"], "bindings": bindings}
    (work / "kernels.yaml").write_text(json.dumps(backend | {"env": {"PYTHONPATH": str(HERE)}}))
    checks = "forward", "backward", "double_backward"
    plan = make_plan(Options((str(work / "kernels.yaml"),), (HERE / "specs",), tuple(specs), checks))
    scores: dict[str, Any] = {"caught": {}, "false_alarms": {op: [] for op in specs}}
    with Runner(plan) as runner:
        for row in (row for item in plan.items for row in runner.run(item).rows):
            if row.status in ("spec_error", "unavailable") or row.symptom in ("exception", "crash"):
                raise RuntimeError(f"{row.case} {row.variant}: {row.message}")
            name = f"{row.op}.{row.variant.partition('+')[0]}"
            if row.status in FAILURES and name in KERNELS:
                scores["caught"][name] = "usual"
            elif row.status in FAILURES:
                scores["false_alarms"][row.op].append(["usual", f"{row.case} {row.check}: ratio {row.ratio}"])
    (work / "opconform.json").write_text(json.dumps(scores))


def packed(values: Any, dtype: str, layout: str = "c", position: int = 0) -> Any:
    """Plain bytes, since Chainer's NumPy cannot read this one's pickles."""
    with np.errstate(over="ignore"):
        placed = place(np.asarray(values).astype(dtype), layout, position)
    return placed.storage.tobytes(), dtype, placed.shape, placed.offset, placed.strides


def trial(spec: Spec, case: Case, level: str, seed: int = 0) -> dict[str, Any]:
    operands, names = draw_operands(spec, case, seed), scope(spec, case.settings)
    (y,) = outputs_of(spec.reference, names | operands.inputs(spec))
    gy = direction(spec, case, seed, "gy 0", np.shape(y), case.dtype, case.gy_layout)
    # Differences need float64, finite values, and elements that do not share memory.
    differences = (
        case.dtype == "float64"
        and not REGIMES[case.regime].non_finite
        and "broadcast" not in (case.layout, case.gy_layout)
        and not (spec.op in KINKED and case.regime in AT_KINKS)
        and not (spec.op == "max" and case.regime in TIED)
    )
    return {
        "id": case.id,
        "level": level,
        "uses": ["forward", *["derivatives"] * differences],
        "dtype": case.dtype,
        "params": {name: names[name] for name in spec.reference_params},
        "inputs": [
            packed(x, operands.dtypes[n], case.layout, i) for i, (n, x) in enumerate(operands.arrays.items())
        ],
        "gy": packed(gy, case.dtype, case.gy_layout),
        "expected": packed(y, case.dtype),
    }


def trials_of(spec: Spec) -> Iterator[dict[str, Any]]:
    """Three draws of normal noise for each dtype and param value, and then opconform's own cases."""
    choices = [{}, *(choice for axis in spec.axes for choice in axis)]
    for case in dict.fromkeys(case_of(spec, settings, dtype) for settings in choices for dtype in DTYPES):
        yield from (trial(spec, case, "usual", seed) for seed in range(3))
    yield from (trial(spec, case, "hard") for case in draw(spec, "quick") if case.dtype in DTYPES)


def tables(specs: dict[str, Spec], work: Path) -> Iterator[str]:
    def read(label: str) -> Any:
        return json.loads((work / f"{label}.json").read_text())

    columns = {"opconform": [read("opconform")], "assert_close alone": [read("assert_close")]}
    columns |= {label: [read("assert_close"), read(label)] for labels in PEERS.values() for label in labels}
    faults = [name for name in KERNELS if "." in name and name.partition(".")[0] in specs]

    def level(label: str, fault: str) -> str:
        found = {scores["caught"].get(fault) for scores in columns[label]}
        return "yes" if "usual" in found else "hard" if "hard" in found else "no"

    rejections = f"Correct versions rejected, of {len(specs)}"
    yield f"| Tool | Inputs | Caught, of {len(faults)} | {rejections} | Below 10⁹ |"
    yield "|---|---|---|---|---|"
    for label, parts in columns.items():
        levels = (
            {"its own": ["usual"]}
            if label == "opconform"
            else {"usual": ["usual"], "hard": ["usual", "hard"]}
        )
        for inputs, allowed in levels.items():
            caught = sum(level(label, fault) in ("yes", *allowed) for fault in faults)
            alarms = [
                (op, case)
                for scores in parts
                for op in specs
                for kind, case in scores["false_alarms"][op]
                if kind in allowed
            ]
            # No step of a finite difference suits both 1 and 10⁹, so those alarms are also shown apart.
            rest = sorted({op for op, case in alarms if not case.endswith("1e9")})
            names = f": {', '.join(rest)}" if rest else ""
            yield f"| {label} | {inputs} | {caught} | {len(dict(alarms))} | {len(rest)}{names} |"
    yield f"\n| Fault | {' | '.join(columns)} |\n|---|{'---|' * len(columns)}"
    yield from (f"| `{fault}` | {' | '.join(level(label, fault) for label in columns)} |" for fault in faults)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--op", action="append")
    parser.add_argument("--work", type=Path)
    arguments = parser.parse_args()
    specs = {op: s for op, s in load_specs([HERE / "specs"])[0].items() if op in (arguments.op or [op])}
    with tempfile.TemporaryDirectory() as temporary:
        work = arguments.work or Path(temporary)
        work.mkdir(parents=True, exist_ok=True)
        (work / "trials.pickle").write_bytes(
            pickle.dumps({op: list(trials_of(s)) for op, s in specs.items()})
        )
        if not (work / "opconform.json").exists():
            with_opconform(specs, work)
        for name, labels in PEERS.items():
            if not (work / f"{labels[-1]}.json").exists():
                backend = load_backend(name)
                command = [interpreter(backend), HERE / f"with_{name}.py", work]
                subprocess.run(command, check=True, env=os.environ | backend.merged("env"))
        print("\n".join(tables(specs, work)))


if __name__ == "__main__":
    main()
