"""Runs in a worker: the reference in float64, with a mutant's fault, rounded to the case's dtype."""

import functools
import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from types import SimpleNamespace
from typing import Any, ClassVar

import numpy as np

from opconform.cases.data import Operands, cast
from opconform.checks import FORWARD_OVER_FORWARD, VALUE_CHECKS, Check, Quantity
from opconform.definition.scope import scope
from opconform.dtypes import DTYPES, INTEGERS, is_complex, natural, parts_of
from opconform.ids import Case
from opconform.lowering.written import reference_outputs
from opconform.oracle.derivatives import Problem, output_names, record
from opconform.oracle.outputs import Output, held, outputs_for
from opconform.spec.load import load_spec
from opconform.tools.audit.mutants import FORMS, Mutant
from opconform.worker import adapter, protocol
from opconform.worker.adapter import Call
from opconform.worker.layouts import Placed

_KEPT = 256
_CONTROL = Mutant()
_load = functools.cache(load_spec)


@dataclass
class Tensor:
    placed: Placed
    dtype: str
    # What a stale kernel computed from this memory.
    memo: list[Any] = field(default_factory=list)
    is_lazily_conjugated: bool = False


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
    # `compute` serves them all.
    forms = SimpleNamespace(
        **{f"{quantity}_{route}": None for quantity in FORMS for route in FORMS[quantity]}
    )

    def __init__(self, options: Mapping[str, Any]) -> None:
        super().__init__(options)
        self.recent: dict[bytes, Any] = {}

    def takes(self, placed: Placed, quantity: str) -> bool:
        return True

    def tensor(self, placed: Placed, dtype: str) -> Any:
        return Tensor(placed, dtype)

    def conjugated(self, tensor: Any) -> Any:
        return replace(tensor, is_lazily_conjugated=True)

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
        right, _ = ({}, {}) if mutant.changes_arguments and not mutant.tensor else self._exact(call, given)
        exact, outputs = self._exact(
            call, _arguments(call, mutant) if mutant.changes_arguments else given, mutant
        )
        with np.errstate(all="ignore"):
            for name, values in exact.items():
                output = outputs[name]
                values = (
                    _spoilt(mutant, values, given, output) if mutant.tensor in ("", name) else right[name]
                )
                is_missing = mutant.kind == "missing" and mutant.tensor == name
                stored = natural(_stored(values, output, mutant), output.dtype)
                results.append(None if is_missing else (stored, output.dtype))
        if mutant.kind == "overwrites":
            for tensor in call.gy if mutant.source == "gy" else [call.tensors[mutant.source]]:
                if tensor:
                    tensor.placed.view()[...] = 0
        first.memo = results
        return results

    def _exact(
        self, call: Call, given: Arguments, mutant: Mutant = _CONTROL
    ) -> tuple[dict[str, Any], dict[str, Output]]:
        """The results, and how each is stored. Most mutants only spoil one, and share an evaluation."""
        quantity, dtypes = (
            Quantity(call.quantity),
            {name: tensor.dtype for name, tensor in call.tensors.items()},
        )
        facts = [
            call.settings["spec"],
            quantity.order,
            call.dtype,
            dtypes,
            vars(given),
            mutant.kind == "overflow",
        ]
        if (key := hashlib.sha256(protocol.encode(facts, True)).digest()) not in self.recent:
            self.recent[key] = _evaluated(call, given, dtypes, mutant)
            if len(self.recent) > _KEPT:
                del self.recent[next(iter(self.recent))]
        values, outputs = self.recent[key]
        named = dict(zip(output_names("gy" if quantity.reads_gy else "y", len(outputs)), outputs))
        named |= {name: Output(dtype) for name, dtype in dtypes.items() if quantity.reads_gy}
        return {name: x for (own, name), x in values.items() if own == quantity}, named


def _evaluated(
    call: Call, given: Arguments, dtypes: dict[str, str], mutant: Mutant
) -> tuple[Any, list[Output]]:
    spec = _load(Path(call.settings["spec"]))
    names, operands = (
        scope(spec, given.params),
        Operands(given.arrays, dtypes, call.variables, dict(call.aliases), call.dtype),
    )

    def definition(arrays: Mapping[str, Any]) -> tuple[Any, ...]:
        return reference_outputs(spec, names | operands.inputs(spec, arrays), dtypes)

    outputs = list(outputs_for(spec, Case(spec.op, call.dtype, given.params), definition({})))
    if mutant.kind == "overflow":
        outputs = [
            replace(o, overflow="" if o.overflow == "saturate" else "saturate") if o.overflow else o
            for o in outputs
        ]
    floats = {name: x for name, x in given.arrays.items() if x.dtype.kind == "f"}
    directions = given.gy, given.tangents, given.second_tangents, Quantity(call.quantity).order
    with np.errstate(all="ignore"):
        problem = Problem(
            lambda xs: tuple(map(held, definition(xs), outputs)), floats, call.variables, *directions
        )
        return record(problem).values, outputs


def _stored(values: Any, output: Output, mutant: Mutant) -> Any:
    if not (dtype := DTYPES.get(output.dtype)):
        return values
    if output.overflow == "saturate":
        values = np.clip(values, -dtype.largest, dtype.largest)
    values = dtype.round(values, np.trunc if mutant.kind == "cast_down" and output.is_cast else np.rint)
    return np.where(np.isinf(values), np.nan, values) if output.overflow == "nan" else values


def _arguments(call: Call, mutant: Mutant) -> Arguments:
    def read(tensor: Any, name: str = "") -> Any:
        if not isinstance(tensor, Tensor):
            return tensor
        placed = tensor.placed
        values = placed.view()
        if mutant.kind == "strides" and mutant.source == name:
            values = placed.storage[placed.offset :][: values.size].reshape(values.shape)
        if values.dtype.kind == "c":
            return parts_of(
                np.conj(values) if mutant.kind == "lazy" and tensor.is_lazily_conjugated else values
            ).astype(float)
        if values.dtype.kind != "f":
            is_lessened = mutant.kind == "through" and tensor.dtype == mutant.dtype
            return _through(values, mutant.source) if is_lessened else np.array(values)
        if mutant.kind == "flushes":
            values = np.where(np.abs(values) < DTYPES[tensor.dtype].smallest_normal, 0, values)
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


def _through(values: Any, lesser: str) -> Any:
    """What is left of integers in a dtype that lacks some: the nearest, or for a signed one its end."""
    if lesser in DTYPES:
        with np.errstate(invalid="ignore"):
            return values.astype(lesser).astype(values.dtype)
    return np.clip(values.astype(object), *INTEGERS[lesser]).astype(values.dtype)


def _spoilt(mutant: Mutant, values: Any, given: Arguments, output: Output) -> Any:
    is_float = values.dtype.kind == "f"
    if mutant.kind in ("conjugate", "real") and is_complex(output.dtype):
        return values * [1, -1 if mutant.kind == "conjugate" else 0]
    if mutant.kind == "empty":
        return np.ones_like(values)
    if mutant.kind == "masked" and is_float:
        return np.where(values == -np.inf, np.nan, values)
    if mutant.kind in ("zeros", "form"):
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
    if mutant.kind in ("border", "dtype") and values.size:
        values, at = np.array(values), 0 if mutant.source == "first" else -1
        if is_float:
            values.flat[at] += mutant.error * np.max(np.abs(values), initial=0, where=np.isfinite(values))
        else:
            values.flat[at] ^= True
    return values
