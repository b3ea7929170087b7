"""Runs in a worker: the reference in float64, with a mutant's fault, rounded to the case's dtype."""

import functools
import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, ClassVar

import numpy as np

from opconform.cases.data import cast
from opconform.checks import FORWARD_OVER_FORWARD, VALUE_CHECKS, Check, Quantity
from opconform.definition.scope import scope
from opconform.lowering.written import reference_outputs
from opconform.oracle.derivatives import Problem, record
from opconform.spec.load import load_spec
from opconform.tools.audit.mutants import Mutant
from opconform.worker import adapter, protocol
from opconform.worker.adapter import Call
from opconform.worker.layouts import Placed

_KEPT = 256
_load = functools.cache(load_spec)


@dataclass
class Tensor:
    placed: Placed
    dtype: str
    # What a stale kernel computed from this memory.
    memo: list[Any] = field(default_factory=list)


@dataclass(frozen=True)
class Arguments:
    params: Mapping[str, Any]
    arrays: dict[str, Any]
    gy: list[Any]
    tangents: dict[str, Any]
    second_tangents: dict[str, Any]


class Adapter(adapter.Adapter):
    routes: ClassVar[Mapping[str, Sequence[str]]] = {check: [""] for check in VALUE_CHECKS} | {
        Check.JVP: ["", FORWARD_OVER_FORWARD.name]
    }
    subsets = False

    def __init__(self, options: Mapping[str, Any]) -> None:
        super().__init__(options)
        self.recent: dict[bytes, Any] = {}

    def takes(self, placed: Placed, quantity: str) -> bool:
        return True

    def tensor(self, placed: Placed, dtype: str) -> Any:
        return Tensor(placed, dtype)

    def refill(self, tensor: Any, placed: Placed, dtype: str) -> Any:
        tensor.placed = placed
        return tensor

    def array(self, tensor: Any) -> tuple[Any, str]:
        return (tensor.placed.view(), tensor.dtype) if isinstance(tensor, Tensor) else tensor

    def compute(self, call: Call) -> Sequence[Any]:
        mutant, first = call.settings["mutant"], next(iter(call.tensors.values()))
        if mutant.kind == "stale" and first.memo:
            return list(first.memo)
        given, results = _arguments(call, Mutant()), []
        right = {} if mutant.changes_arguments and not mutant.tensor else self._exact(call, given)
        exact = self._exact(call, _arguments(call, mutant)) if mutant.changes_arguments else right
        with np.errstate(all="ignore"):
            for name, values in exact.items():
                values = _spoilt(mutant, values, given) if mutant.tensor in ("", name) else right[name]
                own = call.tensors.get(name) if "backward" in call.quantity else None
                dtype = {"f": own.dtype if own else call.dtype, "b": "bool"}.get(values.dtype.kind, "int64")
                is_missing = mutant.kind == "missing" and mutant.tensor == name
                results.append(None if is_missing else (cast(values, dtype), dtype))
        if mutant.kind == "overwrites":
            for tensor in call.gy if mutant.source == "gy" else [call.tensors[mutant.source]]:
                if tensor:
                    tensor.placed.view()[...] = 0
        first.memo = results
        return results

    def _exact(self, call: Call, given: Arguments) -> dict[str, Any]:
        """Most mutants only spoil a result, so they share one evaluation."""
        order = Quantity(call.quantity).order
        dtypes = {name: tensor.dtype for name, tensor in call.tensors.items()}
        key = hashlib.sha256(
            protocol.encode([call.settings["spec"], order, dtypes, vars(given)], True)
        ).digest()
        if key not in self.recent:
            spec = _load(Path(call.settings["spec"]))
            names = scope(spec, given.params) | dict.fromkeys(spec.model.inputs)

            def function(arrays: Mapping[str, Any]) -> tuple[Any, ...]:
                inputs = given.arrays | dict(arrays)
                aliases = {n: inputs[o] for n, o in call.aliases.items()}
                return reference_outputs(spec, names | inputs | aliases, dtypes)

            floats = {name: x for name, x in given.arrays.items() if x.dtype.kind == "f"}
            directions = given.gy, given.tangents, given.second_tangents
            with np.errstate(all="ignore"):
                self.recent[key] = record(
                    Problem(function, floats, call.variables, *directions, order)
                ).values
            if len(self.recent) > _KEPT:
                del self.recent[next(iter(self.recent))]
        return {
            name: values for (quantity, name), values in self.recent[key].items() if quantity == call.quantity
        }


def _arguments(call: Call, mutant: Mutant) -> Arguments:
    def read(tensor: Any, name: str = "") -> Any:
        if not isinstance(tensor, Tensor):
            return tensor
        placed = tensor.placed
        values = placed.view()
        if mutant.kind == "strides" and mutant.source == name:
            values = placed.storage[placed.offset :][: values.size].reshape(values.shape)
        if values.dtype.kind != "f":
            return np.array(values)
        return np.array(cast(values, mutant.source) if mutant.kind == "precision" else values, np.float64)

    given = Arguments(
        call.settings["params"],
        {name: read(tensor, name) for name, tensor in call.tensors.items()},
        [read(gy, "gy") for gy in call.gy],
        {name: read(tensor) for name, tensor in call.tangents.items()},
        {name: read(tensor) for name, tensor in call.second_tangents.items()},
    )
    if mutant.kind == "param":
        return replace(given, params={n: value for n, value in given.params.items() if n != mutant.source})
    if mutant.kind == "term":
        return replace(given, tangents={n: v * (n != mutant.source) for n, v in given.tangents.items()})
    return given


def _spoilt(mutant: Mutant, values: Any, given: Arguments) -> Any:
    is_float = values.dtype.kind == "f"
    if mutant.kind == "zeros":
        return np.zeros_like(values)
    if mutant.kind == "identity":
        passed = {"forward": given.arrays.values(), "backward": given.gy}[mutant.quantity]
        candidates = [x for x in passed if x is not None]
        source = next((x for x in candidates if x.dtype.kind == "f"), candidates[0])
        return np.resize(source, values.shape).astype(values.dtype)
    if mutant.kind == "scaled" and is_float:
        return np.asarray(values * (1 + mutant.error))
    if mutant.kind == "precision" and is_float:
        return cast(values, mutant.source)
    if mutant.kind == "border" and values.size:
        values, at = np.array(values), {"first": 0, "last": -1}[mutant.source]
        if is_float:
            values.flat[at] += mutant.error * np.max(np.abs(values), initial=0, where=np.isfinite(values))
        else:
            values.flat[at] ^= True
    return values
