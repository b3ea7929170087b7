"""From a problem to the targets of all its tensors."""

import functools
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace

import numpy as np

from opconform.cases.data import Operands
from opconform.cases.regimes import REGIMES
from opconform.checks import Quantity
from opconform.dtypes import ACCUMULATOR, DTYPES, Dtype, has_derivatives
from opconform.errors import InputError
from opconform.ids import Case
from opconform.oracle import classes, kinks
from opconform.oracle.crosscheck import disagreements
from opconform.oracle.derivatives import Name, Problem, Recording, output_names, record, with_shifts_stopped
from opconform.oracle.pooled import Moments
from opconform.oracle.shifts import shifted_inputs
from opconform.oracle.targets import Target
from opconform.oracle.tensors import Tensor, target_of
from opconform.oracle.tolerance import BRIEF, UNJUDGED, Response, responses
from opconform.spec.op import Spec

# Unit-normal inputs stay below this, and exponential tails begin beyond it.
_UNIT_SCALE = 4
# If more of an output's elements than this share are at jumps, the jumps are too dense to try every side.
_MOSTLY = 1 / 2


@dataclass(frozen=True)
class Precision:
    """What a kernel is assumed to do. By default it may round every step, but not the terms of a sum."""

    # It computes in this dtype, and rounds each result once.
    computes_in: str | None = None
    # It rounds the partial sums too. Only to look for a failure's cause.
    narrow_accumulator: bool = False


@dataclass(frozen=True)
class Subject:
    spec: Spec
    case: Case
    operands: Operands
    precision: Precision
    output_dtypes: tuple[str, ...]


@dataclass(frozen=True)
class Block:
    """Which part of a large case a problem is."""

    index: int
    # Whether a tensor is only this block's term of a sum.
    is_term: Callable[[Name], bool] = lambda name: False
    # For its noise runs.
    threads: int = 1


@dataclass(frozen=True)
class Assessment:
    targets: dict[Name, Target]
    # What joining blocks takes.
    tensors: dict[Name, Tensor]
    moments: dict[Name, Moments | None]
    has_derivatives: bool


def assess(subject: Subject, problem: Problem, block: Block | None = None) -> Assessment:
    spec, case = subject.spec, subject.case
    regime, plain = REGIMES[case.regime], record(problem)
    stopped = with_shifts_stopped(problem, plain)
    base = stopped or plain
    working = {name: _working(name, subject, problem, plain) for name in base.values}
    sums_in = {d: d if subject.precision.narrow_accumulator else ACCUMULATOR for d in working.values()}
    answers = {dtype: _responses(plain, stopped, dtype, sums_in[dtype], block) for dtype in sums_in}
    response = {name: answers[dtype][name] for name, dtype in working.items()}
    if problem.order == 2 and plain.maxima.calls and not stopped:
        response |= _of_gradients(problem, working, sums_in, block)
    sides = kinks.sides(problem, base, max(dtype.u for dtype in working.values()))
    is_beyond = any(np.any(np.abs(array) > _UNIT_SCALE) for array in problem.arrays.values())
    tensors, found, moments = {}, {}, {}
    for name, value in base.values.items():
        dtype, steps = _dtype(name, subject), working[name]
        tensors[name] = Tensor(
            value, dtype, steps, sums_in[steps], response[name], sides.get(name), is_beyond
        )
        found[name], moments[name] = target_of(tensors[name], name)
    if regime.non_finite or regime.outside == "cross":
        bounds = {name: target.tolerance for name, target in found.items()}
        if regime.non_finite:
            has_domain = any(declared.domain for declared in spec.model.inputs.values())
            bounds = classes.with_non_finite_inputs(problem, base.values, bounds, has_domain)
        else:
            bounds = classes.outside_domain(base.values, bounds)
        found = {name: replace(target, tolerance=bounds[name], pooled=None) for name, target in found.items()}
    if case.regime == "empty":
        # The mean of nothing is NaN, and no overflow made it so.
        values = {name: value for name, value in base.values.items() if name[0] == Quantity.FORWARD}
        bounds = classes.outside_domain(values, {name: found[name].tolerance for name in values})
        found |= {name: replace(found[name], tolerance=bound) for name, bound in bounds.items()}
    is_sound = not any(_jumps_about(found[n], one) for n, one in sides.items() if n[0] == Quantity.FORWARD)
    # A wrong derivative rule is as wrong in the first block as in any.
    if is_sound and problem.order and not (block and block.index):
        is_sound = _passes_cross_check(subject, problem, base, response, found)
    if not regime.non_finite and (stopped or not problem.order or not plain.maxima.calls):
        found |= _with_exact_shifts(problem, base, tensors, found)
    return Assessment(found if is_sound else without_derivatives(found), tensors, moments, is_sound)


def _with_exact_shifts(
    problem: Problem, base: Recording, tensors: Mapping[Name, Tensor], targets: Mapping[Name, Target]
) -> dict[Name, Target]:
    """A second look at the elements that uncertain inputs leave unjudged, as a softmax's at 10⁹."""
    lost = {
        name: where
        for name, target in targets.items()
        if target.value.dtype.kind == "f"
        and (where := np.isfinite(target.value) & ~np.isfinite(target.tolerance)).any()
    }
    if not lost or not (exact := shifted_inputs(base.tape)):
        return {}

    @functools.cache
    def answers(is_forward: bool, working: Dtype, sums_in: Dtype) -> dict[Name, Response]:
        # The outputs' limits must be the same whether or not derivatives are checked.
        asked = replace(problem, order=0, second_tangents={}) if is_forward else problem
        again = record(asked, shifts=() if is_forward else base.maxima.stopped, are_exact=True)
        return responses(again, None, working, sums_in, exact=exact)

    found = {}
    for name, where in lost.items():
        tensor, first = tensors[name], targets[name]
        response = answers(name[0] == Quantity.FORWARD, tensor.working, tensor.sums_in)[name]
        second, _ = target_of(replace(tensor, response=response), name)
        tolerance = np.where(where & np.isfinite(second.sharp_tolerance), second.tolerance, first.tolerance)
        found[name] = replace(first, tolerance=tolerance)
    return found


def _of_gradients(
    problem: Problem, working: Mapping[Name, Dtype], sums_in: Mapping[Dtype, Dtype], block: Block | None
) -> dict[Name, Response]:
    """At huge values, float64's rounding hides a shift in the second derivatives, but not in the first."""
    first = replace(problem, order=1, second_tangents={})
    if not (stopped := with_shifts_stopped(first, plain := record(first))):
        return {}
    names = [name for name in plain.values if name[0] == Quantity.BACKWARD]
    answers = {d: _responses(plain, stopped, d, sums_in[d], block) for d in {working[name] for name in names}}
    return {name: answers[working[name]][name] for name in names}


def _responses(
    plain: Recording, stopped: Recording | None, dtype: Dtype, sums_in: Dtype, block: Block | None
) -> dict[Name, Response]:
    """A block gets a brief effort where that is enough."""
    if block is None:
        return responses(plain, stopped, dtype, sums_in)
    found = responses(plain, stopped, dtype, sums_in, BRIEF, block.index, block.threads)
    if all(one.has_few_bends or block.is_term(name) for name, one in found.items()):
        return found
    found = responses(plain, stopped, dtype, sums_in, None, block.index, block.threads)
    # All blocks must have the same runs, to be added up.
    return {
        name: replace(one, runs=[moved[: BRIEF.runs] for moved in one.runs]) for name, one in found.items()
    }


def _dtype(name: Name, subject: Subject) -> str:
    reads_gy, dtypes = Quantity(name[0]).reads_gy, subject.output_dtypes
    outputs = dict(zip(output_names("gy" if reads_gy else "y", len(dtypes)), dtypes))
    return (outputs | subject.operands.dtypes if reads_gy else outputs)[name[1]]


def _working(name: Name, subject: Subject, problem: Problem, plain: Recording) -> Dtype:
    """The coarsest dtype that reaches a tensor, or the finer one that the kernel claims."""
    case, operands, precision = subject.case, subject.operands, subject.precision
    inputs = list(problem.arrays)
    if case.mixed and name[0] == Quantity.BACKWARD:
        # The tape's first steps are the inputs.
        inputs = [name[1], *(inputs[i] for i in plain.tape.needed([plain.outputs[name]]) if i < len(inputs))]
    reaching = {case.dtype, *(operands.dtypes[n] for n in inputs), *subject.output_dtypes}
    computing = (DTYPES[DTYPES[dtype].part or dtype] for dtype in reaching if has_derivatives(dtype))
    coarsest = max(computing, key=lambda dtype: dtype.u, default=ACCUMULATOR)
    # A tensor that is passed twice gets two rounded gradients, which the framework adds.
    is_summed = Quantity(name[0]).reads_gy and name[1] in operands.aliases.values()
    claimed = DTYPES[precision.computes_in] if precision.computes_in and not is_summed else coarsest
    return claimed if claimed.u < coarsest.u else coarsest


def _passes_cross_check(
    subject: Subject,
    problem: Problem,
    base: Recording,
    response: Mapping[Name, Response],
    targets: dict[Name, Target],
) -> bool:
    spec, case = subject.spec, subject.case
    judged = {name: np.isfinite(target.sharp_tolerance) for name, target in targets.items()}
    if not (wrong := disagreements(problem, base, response, judged)):
        return True
    if REGIMES[case.regime].tame:
        quantity, tensor = min(wrong)
        cause = f"its {quantity} for '{tensor}' disagrees with central differences in case {case.id}"
        raise InputError(spec.reference.problem(f"{cause}; does it call a function outside `np` and `ref`?"))
    # At extreme or exact points either side may have broken down.
    return False


def _jumps_about(target: Target, sides: kinks.Sides) -> bool:
    """As where rounding moves a sampling point by many pixels, of which only a few were tried."""
    is_lost = ~np.isfinite(target.tolerance) & (sides.jump > 0)
    return target.value.dtype.kind == "f" and bool(np.count_nonzero(is_lost) > _MOSTLY * is_lost.size)


def without_derivatives(targets: Mapping[Name, Target]) -> dict[Name, Target]:
    return {
        name: t if name[0] == Quantity.FORWARD else Target(t.value, np.full(t.value.shape, UNJUDGED), t.dtype)
        for name, t in targets.items()
    }
