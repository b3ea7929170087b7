"""How a peer's check is scored. This runs in the peer's own interpreter."""

from __future__ import annotations

import json
import pickle
import sys
import warnings
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

import numpy as np
from faults import KERNELS

# A check gets a kernel and one trial, and raises if it objects.
Check = Callable[[Any, Mapping[str, Any]], object]


def array(packed: Any) -> Any:
    """A new copy for each call, with its strides."""
    data, dtype, shape, offset, strides = packed
    flat = np.frombuffer(data, dtype).copy()
    return np.ndarray(shape, dtype, flat, offset * flat.itemsize, [n * flat.itemsize for n in strides])


def objects(check: Check, name: str, trial: Mapping[str, Any], alarms: tuple[type[Exception], ...]) -> bool:
    np.random.seed(0)
    try:
        check(KERNELS[name](trial["dtype"], **trial["params"]), trial)
    except alarms:
        return True
    return False


def main(
    checks: Mapping[str, Check], use: str, alarms: tuple[type[Exception], ...] = (AssertionError,)
) -> None:
    """An alarm is a catch only where the correct version raises none. Other exceptions end the benchmark."""
    warnings.simplefilter("ignore")
    folder = Path(sys.argv[1])
    everything = pickle.loads((folder / "trials.pickle").read_bytes())
    forward = folder / "assert_close.json"
    # Every column includes the forward comparison, so what that caught needs no search.
    settled = json.loads(forward.read_text())["caught"] if use != "forward" else {}
    for label, check in checks.items():
        scores = {"caught": {}, "false_alarms": {}}
        for op, trials in everything.items():
            trials = [trial for trial in trials if use in trial["uses"]]
            bad = [trial for trial in trials if objects(check, op, trial, alarms)]
            scores["false_alarms"][op] = [[trial["level"], trial["id"]] for trial in bad]
            for name in (name for name in KERNELS if name.startswith(f"{op}.")):
                wanted = {"usual": [], "hard": ["usual"]}.get(settled.get(name), ["usual", "hard"])
                fair = (t for t in trials if t["level"] in wanted and not any(t is other for other in bad))
                scores["caught"][name] = next(
                    (t["level"] for t in fair if objects(check, name, t, alarms)), None
                )
        (folder / f"{label}.json").write_text(json.dumps(scores))
