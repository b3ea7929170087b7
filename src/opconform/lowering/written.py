"""A spec's reference, whether it is written in NumPy or in a framework."""

import functools
import hashlib
import importlib.metadata
import importlib.util
import traceback
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from types import MappingProxyType
from typing import Any

import numpy as np
from autograd.tracer import getval

from opconform.definition.scope import outputs_of
from opconform.dtypes import FLOATS
from opconform.errors import InputError
from opconform.files import shipped
from opconform.lowering.door import Lowered, lowered, tracer_module
from opconform.lowering.refusals import ReferenceRaised, Refusal
from opconform.spec.code import Code
from opconform.spec.op import Spec
from opconform.worker import snippets

# Cases with equal params are neighbours, and each of these holds its traces.
_KEPT = 64


def reference_outputs(
    spec: Spec, names: Mapping[str, Any], dtypes: Mapping[str, str] = MappingProxyType({})
) -> tuple[Any, ...]:
    """`names` has the params and inputs. A framework sees the inputs in `dtypes`, or in the spec's widest."""
    code = spec.reference
    ys = outputs_of(_InFramework(**vars(code), spec=spec, dtypes=dtypes) if spec.framework else code, names)
    return in_canonical_form(spec, names, ys) if spec.model.canonical else ys


def in_canonical_form(spec: Spec, names: Mapping[str, Any], ys: tuple[Any, ...]) -> tuple[Any, ...]:
    code = spec.code(spec.model.canonical or "y", "canonical")
    found = outputs_of(code, {**names, "y": ys[0] if len(ys) == 1 else ys})
    if list(map(np.shape, map(getval, found))) != list(map(np.shape, map(getval, ys))):
        raise InputError(code.problem("must return the outputs in their own order and shapes"))
    return found


def tracer_digest(spec: Spec) -> str:
    """Of what a reference's framework adds to all that expected values depend on."""
    if not spec.framework:
        return ""
    digest = hashlib.sha256(_widest(spec).encode())
    for path in sorted((shipped("adapters") / spec.framework / f"{spec.framework}_tracer").glob("*.py")):
        digest.update(path.read_bytes())
    with suppress(importlib.metadata.PackageNotFoundError):
        digest.update(importlib.metadata.version(spec.framework).encode())
    return digest.hexdigest()


def _widest(spec: Spec) -> str:
    return min((d for d in spec.model.dtypes if d in FLOATS), key=FLOATS.index, default="float64")


@dataclass(frozen=True)
class _InFramework(Code):
    spec: Spec
    dtypes: Mapping[str, str]

    def __call__(self, scope: Mapping[str, Any]) -> Any:
        spec = self.spec
        present = tuple(name for name in spec.model.inputs if scope.get(name) is not None)
        params = repr([scope[name] for name in sorted(spec.reference_params)])
        others = {name: scope[name] for name in spec.reference.reads if name in scope and name not in present}
        definition, refused = _definition(_Function(spec, present, params, others))
        arrays = [scope[name] for name in present]
        plain = [np.asarray(getval(array)).dtype for array in arrays]
        wide = tuple(_widest(spec) if dtype.kind == "f" else dtype.name for dtype in plain)
        own = tuple(self.dtypes.get(name, default) for name, default in zip(present, wide))
        try:
            if own != wide and own not in refused:
                with suppress(ReferenceRaised):
                    return definition(arrays, own)
                # The framework lacks an op in these dtypes, which a kernel need not.
                found = definition(arrays, wide)
                refused.add(own)
                return found
            return definition(arrays, wide)
        except (ReferenceRaised, Refusal) as error:
            frames = traceback.extract_tb((error.__cause__ or error).__traceback__)
            line = next((frame.lineno for frame in reversed(frames) if frame.filename == self.file), None)
            raise Refusal(self.problem(str(error), line)) from error


@dataclass(frozen=True)
class _Function:
    """The reference under some params, as a function of the inputs that are present."""

    spec: Spec
    inputs: tuple[str, ...]
    params: str
    # All else that it reads, which follows from the fields above.
    others: Mapping[str, Any] = field(compare=False)

    def __call__(self, *tensors: Any) -> tuple[Any, ...]:
        code, own = self.spec.reference, tracer_module(self.spec.framework).NAMES
        names = {**self.others, **own, "np": np, **dict(zip(self.inputs, tensors))}
        result = snippets.run(code.text, code.file, code.line, names)
        return tuple(result) if isinstance(result, tuple | list) else (result,)


@functools.lru_cache(_KEPT)
def _definition(function: _Function) -> tuple[Lowered, set[tuple[str, ...]]]:
    """With the dtypes in which the function has raised."""
    spec = function.spec
    if not importlib.util.find_spec(spec.framework):
        cause = f"{spec.framework} is not installed beside opconform, where a reference runs"
        raise InputError(spec.reference.problem(f"{cause}; pip install 'opconform[{spec.framework}]'"))
    return lowered(function, spec.framework), set()
