"""The check `identity`: two ways to one value, both through the backend's own ops."""

import functools
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from opconform.cases.data import Call, can_draw, cast, make_call, slots
from opconform.cases.naming import case_of
from opconform.cases.regimes import REGIMES
from opconform.definition.scope import holds, outputs_of, scope
from opconform.errors import InputError
from opconform.ids import Case
from opconform.oracle.expected import Expected, Target, expect_of
from opconform.results import Row
from opconform.runner import verdicts
from opconform.runner.compare import compare, ratios
from opconform.runner.jobs import forward_request
from opconform.runner.site import Site
from opconform.runner.support import Bound
from opconform.spec.op import Spec

# Runs an op on its params and inputs.
Evaluate = Callable[[Spec, Mapping[str, Any], Mapping[str, Any]], tuple[Any, ...]]


@dataclass
class _Stopped(BaseException):
    """An op gave no result. Not an Exception, so that it passes through the identity's own code."""

    row: Row


@dataclass(frozen=True)
class _Ops:
    """`ops.NAME(*inputs, **inputs_or_params)`. A param that is not given is the case's, if it has it."""

    _find: Callable[[str], Spec | None]
    _inherited: Mapping[str, Any]
    _evaluate: Evaluate

    def __getattr__(self, op: str) -> Callable[..., Any]:
        spec = self._find(op)
        if spec is None:
            raise AttributeError(f"no spec has an op '{op}'")

        def call(*args: Any, **kwargs: Any) -> Any:
            given = dict(zip(spec.model.inputs, args)) | kwargs
            if unknown := given.keys() - spec.model.inputs.keys() - spec.defaults.keys():
                raise TypeError(f"{op} has no input or param {', '.join(sorted(unknown))}")
            params = {
                n: _listed(value) for n, value in {**self._inherited, **given}.items() if n in spec.defaults
            }
            outputs = self._evaluate(spec, params, {name: given.get(name) for name in spec.model.inputs})
            return outputs[0] if len(outputs) == 1 else outputs

        return call


def _listed(value: Any) -> Any:
    """As YAML would give it."""
    return [_listed(item) for item in value] if isinstance(value, list | tuple) else value


def identity_cases(spec: Spec, name: str, cases: list[Case]) -> list[Case]:
    identity = spec.model.identities[name]
    where = [spec.code(text, "identities", name, "where", i) for i, text in enumerate(identity.where)]
    pinned = (
        case_of(spec, {**case.settings, **identity.params}, case.dtype, regime=case.regime)
        for case in cases
        if REGIMES[case.regime].tame
    )
    valid = (case for case in dict.fromkeys(pinned) if holds(spec, case.settings, [*spec.conditions, *where]))
    return [case for case in valid if can_draw(case, slots(spec, case, name))]


def check_identities(site: Site, bounds: list[Bound], cases: list[Case]) -> Iterator[tuple[Case, Row]]:
    spec, options = bounds[0].spec, site.plan.options
    for name in spec.model.identities:
        chosen = [case for case in identity_cases(spec, name, cases) if not options.cases or case in cases]
        if not chosen and not options.cases and not options.dtypes:
            raise InputError(
                spec.document.problem(("identities", name), "no case of the tier satisfies 'where'")
            )
        for case in chosen:
            try:
                yield case, site.halted_row(case, name) if site.is_halted else _row(site, spec, case, name)
            except InputError as error:
                yield case, site.row(case, name, "spec_error", str(error))
            except _Stopped as stopped:
                yield case, stopped.row


def _sides(spec: Spec, case: Case, name: str, inputs: Mapping[str, Any], ops: _Ops) -> list[tuple[Any, ...]]:
    identity = spec.model.identities[name]
    names = {"ops": ops} | scope(spec, case.settings) | dict.fromkeys(identity.inputs) | dict(inputs)
    return [
        outputs_of(spec.code(getattr(identity, side), "identities", name, side), names)
        for side in ("left", "right")
    ]


def expect_identity(
    spec: Spec, case: Case, name: str, seed: int, find: Callable[[str], Spec | None]
) -> tuple[Expected, list[Target]]:
    """The right side's targets, each with the sum of both sides' tolerances."""
    call = make_call(spec, case, seed, name)
    ops = _Ops(
        find,
        spec.defaults | dict(case.settings),
        lambda s, params, xs: outputs_of(s.reference, scope(s, params) | dict(xs)),
    )
    expected = expect_of(
        spec,
        case,
        seed,
        call,
        lambda arrays: sum(_sides(spec, case, name, call.inputs(spec, arrays), ops), ()),
        0,
    )
    both = list(expected.targets["forward"].values())
    lefts, rights = both[: len(both) // 2], both[len(both) // 2 :]
    if [t.value.shape for t in lefts] == [t.value.shape for t in rights]:
        targets = [replace(b, tolerance=np.asarray(a.tolerance + b.tolerance)) for a, b in zip(lefts, rights)]
        if not any(np.any(ratios(target, left.value) > 1) for target, left in zip(targets, lefts)):
            return expected, targets
    raise InputError(
        spec.document.problem(("identities", name), f"does not hold for the references in case {case.id}")
    )


def _row(site: Site, spec: Spec, case: Case, name: str) -> Row:
    row = site.row(case, name, "not_run")
    if case.dtype not in site.worker.backend.dtypes:
        return replace(row, status="unsupported", message=f"the backend has no {case.dtype}")
    expected, targets = expect_identity(spec, case, name, site.seed, site.plan.spec_of)
    ops = _Ops(
        site.plan.spec_of, spec.defaults | dict(case.settings), functools.partial(_on_backend, site, row)
    )
    lefts, rights = _sides(spec, case, name, expected.call.inputs(spec), ops)
    labelled = {}
    for index, (target, right) in enumerate(zip(targets, map(np.asarray, rights))):
        if right.shape != target.value.shape:
            return replace(
                row, status="fail", symptom="shape", message=f"the right side has shape {list(right.shape)}"
            )
        # The backend's own right side is the expected value, but a NaN on both sides is no agreement.
        labelled[f"left[{index}]"] = replace(target, value=np.where(np.isfinite(right), right, target.value))
        labelled[f"right[{index}]"] = replace(
            target, tolerance=np.where(np.isnan(target.tolerance), np.nan, np.inf)
        )
    results = [
        [np.asarray(side), target.dtype] for *pair, target in zip(lefts, rights, targets) for side in pair
    ]
    return verdicts.compared(
        row, replace(compare(labelled, results, False), elements=sum(t.value.size for t in targets)), []
    )


def _on_backend(
    site: Site, row: Row, spec: Spec, params: Mapping[str, Any], inputs: Mapping[str, Any]
) -> tuple[Any, ...]:
    backend, case = site.worker.backend, case_of(spec, params, row.dtype)
    bindings = backend.bindings(spec)
    if not bindings or case.dtype not in spec.model.dtypes:
        raise _Stopped(
            replace(row, status="unsupported", message=f"no binding for {spec.op} in {case.dtype}")
        )
    bound = Bound(spec, backend, bindings[0])
    reason = (
        "it writes into buffers" if bound.binding.model.buffers else bound.lack(case, "identity", row.variant)
    )
    if reason:
        raise _Stopped(replace(row, status="unsupported", message=f"{spec.op}: {reason}"))
    row.composed = row.composed or bound.is_composed(case) or None
    dtypes: dict[str, str] = {
        name: spec.model.inputs[name].dtype or case.dtype for name, x in inputs.items() if x is not None
    }
    arrays = {name: cast(inputs[name], dtype) for name, dtype in dtypes.items()}
    call = Call(arrays, dtypes, [name for name in dtypes if dtypes[name] == case.dtype], {})
    reply = site.worker.ask(forward_request(bound, case, call))
    if stopped := verdicts.without_results(row, reply, bound, case):
        raise _Stopped(replace(stopped, message=f"{spec.op}: {stopped.message}"))
    shapes = [np.shape(y) for y in outputs_of(spec.reference, scope(spec, params) | dict(inputs))]
    if [result and result[0].shape for result in reply["results"]] != shapes or any(
        "complex" in d for _, d in reply["results"]
    ):
        raise _Stopped(
            replace(
                row,
                status="fail",
                symptom="shape",
                message=f"{spec.op} did not give real arrays of shapes {shapes}",
            )
        )
    return tuple(
        values.astype(np.float64) if values.dtype.kind == "f" else values for values, _ in reply["results"]
    )
