"""One request from the harness, run through an adapter."""

from __future__ import annotations

import os
import time
import traceback
from dataclasses import dataclass, field, replace
from typing import Any, Collection, Mapping

import numpy as np

from opconform.dtypes import is_complex, to_carrier
from opconform.worker import tracebacks
from opconform.worker.adapter import Adapter, Call, Unsupported
from opconform.worker.layouts import AS_EXAMPLE, CONJUGATED, Placed, place, place_at
from opconform.worker.messages import BadBinding, Computed, Declined, Raised, Reply, Request, Result, Values

# Of an exception's text, in characters. Frameworks put the cause first or last, and a graph between.
_HEAD, _TAIL, _LONGEST = 1400, 500, 2000


@dataclass
class Loaded:
    """A request's arrays as the framework's tensors, with what is needed to tell if they were changed."""

    adapter: Adapter
    quantity: str
    strides: Mapping[str, tuple[int, tuple[int, ...]]] = field(default_factory=dict)
    # The labels of those that the kernel may overwrite.
    mutable: Collection[str] = ()
    given: dict[str, tuple[Any, Any, Placed]] = field(default_factory=dict)
    # For each strided array, whether its strides reach the kernel.
    reached: list[bool] = field(default_factory=list)

    def load(self, label: str, values: Any, dtype: str, layout: str = "c", position: int = 0) -> Any:
        values = to_carrier(values, dtype)
        is_given = layout == AS_EXAMPLE
        placed = place_at(values, *self.strides[label]) if is_given else place(values, layout, position)
        if layout != "c" and not placed.is_plain:
            is_usable = not (label in self.mutable and placed.overlaps)
            self.reached.append(is_usable and self.adapter.takes(placed, self.quantity))
            placed = placed if self.reached[-1] else place(values, "c")
        earlier = self.given.get(label)
        tensor = (
            self.adapter.refill(earlier[0], placed, dtype) if earlier else self.adapter.tensor(placed, dtype)
        )
        if layout == CONJUGATED and is_complex(dtype):
            view = self.adapter.conjugated(tensor)
            self.reached.append(view is not None)
            tensor = tensor if view is None else view
        self.given[label] = tensor, values, placed
        return tensor

    def changed(self) -> list[str]:
        return [label for label, given in self.given.items() if not self._is_intact(label, *given)]

    def _holds(self, tensor: Any, values: Any) -> bool:
        now = self.adapter.array(tensor)[0]
        is_float = values.dtype.kind in "fc"
        return now.tobytes() == values.tobytes() or np.array_equal(now, values, equal_nan=is_float)

    def _is_intact(self, label: str, tensor: Any, values: Any, placed: Placed) -> bool:
        if label not in self.mutable and not self._holds(tensor, values):
            return False
        # Where the tensor shares our storage, a write between its elements shows there.
        gaps = placed.storage.size > values.size and values.dtype.kind in "fc"
        return not gaps or np.count_nonzero(~np.isnan(placed.storage)) <= values.size


def prepare(adapter: Adapter, modules: Mapping[str, Any], request: Request) -> tuple[Call, Loaded]:
    gys = [f"gy[{i}]" for i in range(len(request.values.gy)) if "gy" in request.mutates]
    loaded = Loaded(adapter, request.quantity.value, request.strides, {*request.mutates, *gys})
    call = Call(
        quantity=request.quantity.value,
        route=request.route.name,
        code=request.code,
        settings=_writable(request.settings),
        modules=modules,
        dtype=request.dtype,
        variables=request.variables,
        aliases=request.aliases,
        buffers=request.buffers,
        mutates=request.mutates,
        writable=adapter.writable,
        **_tensors(loaded, request, request.earlier or request.values),
    )
    return call, loaded


def _writable(settings: Mapping[str, Any]) -> dict[str, Any]:
    return {
        name: np.array(value) if isinstance(value, np.ndarray) else value for name, value in settings.items()
    }


def _tensors(loaded: Loaded, request: Request, given: Values) -> dict[str, Any]:
    dtypes, load = request.dtypes, loaded.load
    return {
        "tensors": {
            name: load(name, values, dtypes[name], request.layout, position)
            for position, (name, values) in enumerate(given.arrays.items())
        },
        # Those that do not read gy still need to know which outputs are floats.
        "gy": [
            load(
                f"gy[{i}]",
                gy,
                request.gy_dtypes[i] if request.gy_dtypes else request.dtype,
                request.gy_layout,
            )
            if gy is not None and request.quantity.reads_gy
            else gy
            for i, gy in enumerate(given.gy)
        ],
        **{
            kind: {name: load(f"{kind}[{name}]", values, dtypes[name]) for name, values in directions.items()}
            for kind, directions in (("tangents", given.tangents), ("second_tangents", given.second_tangents))
        },
    }


def compute(adapter: Adapter, modules: Mapping[str, Any], request: Request) -> Computed:
    call, loaded = prepare(adapter, modules, request)
    started = time.perf_counter()
    if request.earlier:
        # The same memory with other values first, which a kernel that remembers will answer from.
        for tensor in adapter.compute(call):
            result(adapter, tensor)
        call = replace(call, **_tensors(loaded, request, request.values))
    results = [result(adapter, tensor) for tensor in adapter.compute(call)]
    seconds = time.perf_counter() - started
    return Computed(results, loaded.changed(), all(loaded.reached) if loaded.reached else None, seconds)


def result(adapter: Adapter, tensor: Any) -> Result | None:
    if tensor is None:
        return None
    values, dtype = adapter.array(tensor)
    if values.dtype.kind not in "fiubc":
        raise TypeError(f"the binding returned a {type(tensor).__name__}, not an array of numbers")
    return Result(values, dtype)


def failure(error: BaseException, request: Request) -> Reply:
    if isinstance(error, Unsupported):
        return Declined(str(error))
    kind, last = type(error).__name__, traceback.extract_tb(error.__traceback__)[-1]
    text = f"{kind}: {error}"
    if isinstance(error, NameError) and last.filename in {file for _, file, _ in request.code.values()}:
        return BadBinding(f"{last.filename}:{last.lineno}: {text}")
    short = text if len(text) < _LONGEST else f"{text[:_HEAD]} ... {text[-_TAIL:]}"
    return Raised(kind, short, f"{os.path.basename(last.filename)}:{last.lineno}", tracebacks.text_of(error))
