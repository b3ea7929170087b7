"""The check `identity`: two ways to one value, both through the backend's own ops."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from opconform.cases.data import Operands, cast, draw_operands
from opconform.cases.identities import identity_cases
from opconform.cases.naming import case_of
from opconform.checks import Check, Symptom, Variant
from opconform.definition.scope import outputs_of, scope
from opconform.errors import InputError
from opconform.ids import Case
from opconform.lowering.written import reference_outputs
from opconform.oracle.expected import expect_of
from opconform.oracle.targets import Expected, Target
from opconform.runner.compare import compare, ratios
from opconform.runner.jobs import Job, forward_request
from opconform.runner.site import HALTED, Site
from opconform.runner.support import Bound, bounds_of
from opconform.runner.verdicts import (
    Verdict,
    compared,
    failed,
    without_call,
    without_results,
    without_targets,
)
from opconform.spec.op import Spec
from opconform.worker.messages import Computed, Result

# Runs an op on its params and inputs.
Evaluate = Callable[[Spec, Mapping[str, Any], Mapping[str, Any]], tuple[Any, ...]]


@dataclass
class _Stopped(BaseException):
    """An op gave no result. Not an Exception, so that it passes through the identity's own code."""

    verdict: Verdict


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

        def evaluate(*args: Any, **kwargs: Any) -> Any:
            given = dict(zip(spec.model.inputs, args)) | kwargs
            if unknown := given.keys() - spec.model.inputs.keys() - spec.defaults.keys():
                raise TypeError(f"{op} has no input or param {', '.join(sorted(unknown))}")
            params = {
                n: _listed(value) for n, value in {**self._inherited, **given}.items() if n in spec.defaults
            }
            outputs = self._evaluate(spec, params, {name: given.get(name) for name in spec.model.inputs})
            return outputs[0] if len(outputs) == 1 else outputs

        return evaluate


def _listed(value: Any) -> Any:
    """As YAML would give it."""
    return [_listed(item) for item in value] if isinstance(value, list | tuple) else value


def check_identities(
    site: Site, bounds: Sequence[Bound], check: Check, cases: Sequence[Case]
) -> Iterator[Verdict]:
    spec, options = bounds[0].spec, site.options
    for name in spec.model.identities:
        chosen = [case for case in identity_cases(spec, name, cases) if not options.cases or case in cases]
        if not chosen and not options.cases and not options.dtypes:
            raise InputError(
                spec.document.problem(("identities", name), "no case of the tier satisfies 'where'")
            )
        for job in (Job(bounds[0], case, check, Variant(name=name)) for case in chosen):
            try:
                yield without_call(job, "not_run", HALTED) if site.is_halted(spec) else _verdict(site, job)
            except InputError as error:
                yield without_targets(job, error)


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
    operands = draw_operands(spec, case, seed, name)
    ops = _Ops(
        find,
        spec.defaults | dict(case.settings),
        lambda s, params, xs: reference_outputs(s, scope(s, params) | dict(xs)),
    )
    expected = expect_of(
        spec,
        case,
        seed,
        operands,
        lambda arrays: sum(_sides(spec, case, name, operands.inputs(spec, arrays), ops), ()),
        0,
        is_op=False,
    )
    both = list(expected.targets["forward"].values())
    lefts, rights = both[: len(both) // 2], both[len(both) // 2 :]
    if [t.value.shape for t in lefts] == [t.value.shape for t in rights]:
        targets = [
            replace(b, tolerance=np.asarray(a.tolerance + b.tolerance), pooled=None)
            for a, b in zip(lefts, rights)
        ]
        if not any(np.any(ratios(target, left.value) > 1) for target, left in zip(targets, lefts)):
            return expected, targets
    raise InputError(
        spec.document.problem(("identities", name), f"does not hold for the references in case {case.id}")
    )


def _verdict(site: Site, job: Job) -> Verdict:
    if job.case.dtype not in job.bound.backend.dtypes:
        return without_call(job, "unsupported", f"the backend has no {job.case.dtype}")
    on_backend = _OnBackend(site, job)
    try:
        verdict = _compared(site, job, on_backend)
    except _Stopped as stopped:
        verdict = stopped.verdict
    verdict.row.composed = on_backend.is_composed or None
    return verdict


def _compared(site: Site, job: Job, evaluate: Evaluate) -> Verdict:
    spec, case, name = job.bound.spec, job.case, job.variant.name
    expected, targets = expect_identity(spec, case, name, site.options.seed, site.spec_of)
    ops = _Ops(site.spec_of, spec.defaults | dict(case.settings), evaluate)
    lefts, rights = _sides(spec, case, name, expected.operands.inputs(spec), ops)
    labelled = {}
    for index, (target, right) in enumerate(zip(targets, map(np.asarray, rights))):
        if right.shape != target.value.shape:
            return Verdict(job, failed(job, Symptom.SHAPE, f"the right side has shape {list(right.shape)}"))
        # The backend's own right side is the expected value, but a NaN on both sides is no agreement.
        labelled[f"left[{index}]"] = replace(target, value=np.where(np.isfinite(right), right, target.value))
        labelled[f"right[{index}]"] = replace(
            target, tolerance=np.where(np.isnan(target.tolerance), np.nan, np.inf)
        )
    both = [Result(np.asarray(side), t.dtype) for *pair, t in zip(lefts, rights, targets) for side in pair]
    # Sides that should agree do so when both are scaled, so an identity has no resolution.
    comparison = replace(
        compare(labelled, both, False), elements=sum(t.value.size for t in targets), resolution=None
    )
    row = compared(job, comparison, Computed(both))
    return Verdict(job, row, graded=comparison.graded, operands=expected.operands)


@dataclass
class _OnBackend:
    """Evaluates the ops that one identity calls."""

    site: Site
    job: Job
    is_composed: bool = False

    def __call__(self, spec: Spec, params: Mapping[str, Any], inputs: Mapping[str, Any]) -> tuple[Any, ...]:
        job, case = self.job, case_of(spec, params, self.job.case.dtype)
        bounds = bounds_of(spec, job.bound.backend)
        if not bounds or case.dtype not in spec.model.dtypes:
            raise _Stopped(without_call(job, "unsupported", f"no binding for {spec.op} in {case.dtype}"))
        inner = replace(job, bound=bounds[0], case=case)
        if reason := "it writes into buffers" if inner.bound.binding.model.buffers else inner.lack:
            raise _Stopped(without_call(job, "unsupported", f"{spec.op}: {reason}"))
        self.is_composed |= inner.bound.is_composed(case)
        dtypes = {n: spec.model.inputs[n].dtype or case.dtype for n, x in inputs.items() if x is not None}
        arrays = {name: cast(inputs[name], dtype) for name, dtype in dtypes.items()}
        operands = Operands(arrays, dtypes, [name for name in dtypes if dtypes[name] == case.dtype], {})
        reply = self.site.executor.submit(forward_request(inner.bound, case, operands))()
        if not isinstance(reply, Computed):
            row = without_results(inner, reply)
            row = replace(row, op=job.case.op, case=job.case.id, message=f"{spec.op}: {row.message}")
            raise _Stopped(Verdict(job, row))
        shapes = [np.shape(y) for y in reference_outputs(spec, scope(spec, params) | dict(inputs))]
        ys = [result.values for result in reply.results if result and result.values.dtype.kind != "c"]
        if len(ys) != len(reply.results) or [y.shape for y in ys] != shapes:
            message = f"{spec.op} did not give real arrays of shapes {shapes}"
            raise _Stopped(Verdict(job, failed(job, Symptom.SHAPE, message)))
        return tuple(y.astype(np.float64) if y.dtype.kind == "f" else y for y in ys)
