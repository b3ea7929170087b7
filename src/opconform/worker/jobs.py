"""One request from the harness, run through an adapter."""

from __future__ import annotations

import os
import time
import traceback
from dataclasses import dataclass, field, replace
from typing import Any, Mapping

import numpy as np

from opconform.worker.adapter import Adapter, Call, Unsupported
from opconform.worker.layouts import Placed, place


@dataclass
class Loaded:
    """A job's arrays as the framework's tensors, with what is needed to tell if they were changed."""

    adapter: Adapter
    quantity: str
    given: dict[str, tuple[Any, Any, Placed]] = field(default_factory=dict)
    # For each strided array, whether its strides reach the kernel.
    reached: list[bool] = field(default_factory=list)

    def load(self, label: str, values: Any, dtype: str, layout: str = "c", position: int = 0) -> Any:
        values = values.astype("float32" if dtype == "bfloat16" else dtype)
        placed = place(values, layout, position)
        if not placed.is_plain:
            self.reached.append(self.adapter.takes(placed, self.quantity))
            placed = placed if self.reached[-1] else place(values, "c")
        earlier = self.given.get(label)
        tensor = (
            self.adapter.refill(earlier[0], placed, dtype) if earlier else self.adapter.tensor(placed, dtype)
        )
        self.given[label] = tensor, values, placed
        return tensor

    def changed(self) -> list[str]:
        return [label for label, given in self.given.items() if not self._is_intact(*given)]

    def _is_intact(self, tensor: Any, values: Any, placed: Placed) -> bool:
        now = self.adapter.array(tensor)[0]
        if now.tobytes() != values.tobytes() and not np.array_equal(
            now, values, equal_nan=values.dtype.kind == "f"
        ):
            return False
        # Where the tensor shares our storage, a write between its elements shows there.
        gaps = placed.storage.size > values.size and values.dtype.kind == "f"
        return not gaps or np.count_nonzero(~np.isnan(placed.storage)) <= values.size


def prepare(adapter: Adapter, modules: Mapping[str, Any], job: Mapping[str, Any]) -> tuple[Call, Loaded]:
    loaded = Loaded(adapter, job["quantity"])
    call = Call(
        quantity=job["quantity"],
        route=job["route"],
        code=job["code"],
        settings=_writable(job["settings"]),
        modules=modules,
        dtype=job["dtype"],
        variables=job["variables"],
        aliases=job["aliases"],
        buffers=job["buffers"],
        **_tensors(loaded, job, job.get("earlier") or job),
    )
    return call, loaded


def _writable(settings: Mapping[str, Any]) -> dict[str, Any]:
    return {
        name: np.array(value) if isinstance(value, np.ndarray) else value for name, value in settings.items()
    }


def _tensors(loaded: Loaded, job: Mapping[str, Any], data: Mapping[str, Any]) -> dict[str, Any]:
    dtypes, load = job["dtypes"], loaded.load
    return {
        "tensors": {
            name: load(name, values, dtypes[name], job["layout"], position)
            for position, (name, values) in enumerate(data["arrays"].items())
        },
        # Only the backward passes use gy; the others need to know which outputs are floats.
        "gy": [
            gy
            if gy is None or "backward" not in job["quantity"]
            else load(f"gy[{i}]", gy, job["dtype"], job["gy_layout"])
            for i, gy in enumerate(data["gy"])
        ],
        **{
            kind: {name: load(f"{kind}[{name}]", values, dtypes[name]) for name, values in data[kind].items()}
            for kind in ("tangents", "second_tangents")
        },
    }


def check(adapter: Adapter, modules: Mapping[str, Any], job: Mapping[str, Any]) -> dict[str, Any]:
    call, loaded = prepare(adapter, modules, job)
    started = time.perf_counter()
    if job.get("earlier"):
        # The same memory with other values first, which a kernel that remembers will answer from.
        for tensor in adapter.compute(call):
            result(adapter, tensor)
        call = replace(call, **_tensors(loaded, job, job))
    results = [result(adapter, tensor) for tensor in adapter.compute(call)]
    return {
        "results": results,
        "seconds": time.perf_counter() - started,
        "changed": loaded.changed(),
        "reached": all(loaded.reached) if loaded.reached else None,
    }


def result(adapter: Adapter, tensor: Any) -> Any:
    if tensor is None:
        return None
    values, dtype = adapter.array(tensor)
    if values.dtype.kind not in "fiubc":
        raise TypeError(f"the binding returned a {type(tensor).__name__}, not an array of numbers")
    return [values, dtype]


def failure(error: BaseException, job: Mapping[str, Any]) -> dict[str, Any]:
    if isinstance(error, Unsupported):
        return {"unsupported": str(error)}
    frames = traceback.extract_tb(error.__traceback__)
    last, text = frames[-1], f"{type(error).__name__}: {error}"
    if isinstance(error, NameError) and last.filename in {file for _, file, _ in job["code"].values()}:
        return {"file_error": f"{last.filename}:{last.lineno}: {text}"}
    short = text if len(text) < 2000 else f"{text[:1400]} ... {text[-500:]}"
    return {"error": short, "place": f"{os.path.basename(last.filename)}:{last.lineno}"}
