"""From a recorded problem to each tensor's target."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from opconform.cases.data import Operands
from opconform.cases.regimes import REGIMES
from opconform.checks import Quantity
from opconform.dtypes import ACCUMULATOR, DTYPES, Dtype
from opconform.errors import InputError
from opconform.ids import Case
from opconform.oracle import classes, kinks
from opconform.oracle.crosscheck import disagreements
from opconform.oracle.derivatives import Name, Problem, Recording, output_names, record, with_shifts_stopped
from opconform.oracle.pooled import pooled
from opconform.oracle.targets import Target
from opconform.oracle.tolerance import (
    ONLY_FINITE,
    SAFETY,
    UNJUDGED,
    Response,
    is_negligible,
    responses,
    tolerance,
)
from opconform.spec.op import Spec

# A derivative is a Jacobian's entry times two directions as small as 1/4 each, so the entry may be this
# much larger, and overflow.
_DERIVATIVE_HEADROOM = 16
# Unit-normal inputs stay below this, and exponential tails begin beyond it.
_UNIT_SCALE = 4
# Two recordings of one branch differ by float64's rounding, which is below this share of a value or, for
# a value of zero, below this size. A larger jump in a derivative is a kink.
_JUMP_SHARE, _JUMP_SIZE = 1e-9, 1e-15
# Of a kink's bound, for the rounding of the side that the noise runs did not take.
_OTHER_SIDE = 1 / 8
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
class _Tensor:
    value: Any
    dtype: str
    # What its steps are rounded to.
    working: Dtype
    response: Response
    sides: kinks.Sides | None


def targets_of(
    spec: Spec, case: Case, operands: Operands, problem: Problem, precision: Precision
) -> dict[Name, Target]:
    regime, plain = REGIMES[case.regime], record(problem)
    stopped = with_shifts_stopped(problem, plain)
    base = stopped or plain
    dtypes = {name: _dtype(name, value, spec, case, operands) for name, value in base.values.items()}
    working = {name: _working(name, spec, case, operands, problem, plain, precision) for name in dtypes}
    answers = {
        dtype: responses(plain, stopped, dtype, dtype if precision.narrow_accumulator else ACCUMULATOR)
        for dtype in set(working.values())
    }
    response = {name: answers[working[name]][name] for name in dtypes}
    sides = kinks.sides(problem, base, max(dtype.u for dtype in working.values()))
    is_large = any(np.any(np.abs(array) > _UNIT_SCALE) for array in problem.arrays.values())
    found = {
        name: _target(
            _Tensor(value, dtypes[name], working[name], response[name], sides.get(name)), name, is_large
        )
        for name, value in base.values.items()
    }
    if regime.non_finite or regime.outside == "cross":
        bounds = {name: target.tolerance for name, target in found.items()}
        if regime.non_finite:
            has_domain = any(declared.domain for declared in spec.model.inputs.values())
            bounds = classes.with_non_finite_inputs(problem, base.values, bounds, has_domain)
        else:
            bounds = classes.outside_domain(base.values, bounds)
        found = {name: replace(target, tolerance=bounds[name], pooled=None) for name, target in found.items()}
    if any(_jumps_about(found[name], one) for name, one in sides.items() if name[0] == Quantity.FORWARD):
        found = _without_derivatives(found)
    elif problem.order:
        found = _cross_checked(spec, case, problem, base, response, found)
    return {name: _overridden(spec, case, target) for name, target in found.items()}


def _dtype(name: Name, value: Any, spec: Spec, case: Case, operands: Operands) -> str:
    reads_gy = Quantity(name[0]).reads_gy
    outputs = dict(zip(output_names("gy" if reads_gy else "y", len(spec.output_dtypes)), spec.output_dtypes))
    own = (outputs | operands.dtypes if reads_gy else outputs).get(name[1], case.dtype)
    return {"b": "bool", "f": own}.get(value.dtype.kind, "int64")


def _working(
    name: Name,
    spec: Spec,
    case: Case,
    operands: Operands,
    problem: Problem,
    plain: Recording,
    precision: Precision,
) -> Dtype:
    """The coarsest dtype that reaches a tensor, or the finer one that the kernel claims."""
    inputs = list(problem.arrays)
    if case.mixed and name[0] == Quantity.BACKWARD:
        # The tape's first steps are the inputs.
        inputs = [name[1], *(inputs[i] for i in plain.tape.needed([plain.outputs[name]]) if i < len(inputs))]
    reaching = {case.dtype, *(operands.dtypes[n] for n in inputs), *(DTYPES.keys() & spec.output_dtypes)}
    coarsest = max((DTYPES[dtype] for dtype in reaching), key=lambda dtype: dtype.u)
    # A tensor that is passed twice gets two rounded gradients, which the framework adds.
    is_summed = Quantity(name[0]).reads_gy and name[1] in operands.aliases.values()
    claimed = DTYPES[precision.computes_in] if precision.computes_in and not is_summed else coarsest
    return claimed if claimed.u < coarsest.u else coarsest


def _target(tensor: _Tensor, name: Name, is_large: bool) -> Target:
    value, working, response, sides = tensor.value, tensor.working, tensor.response, tensor.sides
    jump = sides.jump if sides else np.zeros(value.shape)
    if value.dtype.kind != "f":
        return Target(value, np.where(jump > 0, UNJUDGED, 0.0), tensor.dtype)
    dtype, is_derivative = DTYPES[tensor.dtype], name[0] != Quantity.FORWARD
    headroom = _DERIVATIVE_HEADROOM if is_derivative else 1
    # The sides that were tried do not bound a tie of many, so even a small jump marks a kink.
    at_kink = is_derivative & (jump > _JUMP_SHARE * (np.abs(value) + response.sigma) + _JUMP_SIZE)
    bound, is_saturated = tolerance(value, response, np.where(at_kink, 0, jump), working, is_large)
    if dtype.u > working.u:
        bound = bound + dtype.half_ulp(np.abs(value) + bound)
    target = Target(value, np.asarray(bound), tensor.dtype, headroom)
    if working.is_narrow and not is_saturated:
        rounding = working.u * (np.abs(value) + response.sigma)
        in_range = np.abs(value) + SAFETY * rounding < min(dtype.largest, working.largest) / headroom
        takes_part = in_range & ~np.isnan(bound) & (response.swing == 0) & ~at_kink & (jump <= rounding / 2)
        target = replace(target, pooled=pooled(value, response.sigma, response.runs, takes_part, working))
    if sides and at_kink.any():
        low, high = sides.allowed(is_first=name[0] in (Quantity.BACKWARD, Quantity.JVP))
        reach = np.maximum(-low, high)
        width = np.where(reach * headroom < dtype.largest, (high - low) / 2 + _OTHER_SIDE * reach, UNJUDGED)
        middle = np.where(at_kink & np.isfinite(width), (low + high) / 2, value)
        target = replace(target, value=middle, tolerance=bound + np.where(at_kink, width, 0), at_kink=at_kink)
    coarser = max(dtype, working, key=lambda found: found.u)
    return replace(target, is_negligible=is_saturated or is_negligible(value, response, coarser))


def _cross_checked(
    spec: Spec,
    case: Case,
    problem: Problem,
    base: Recording,
    response: Mapping[Name, Response],
    targets: dict[Name, Target],
) -> dict[Name, Target]:
    judged = {name: np.isfinite(target.sharp_tolerance) for name, target in targets.items()}
    if not (wrong := disagreements(problem, base, response, judged)):
        return targets
    if REGIMES[case.regime].tame:
        quantity, tensor = min(wrong)
        cause = f"its {quantity} for '{tensor}' disagrees with central differences in case {case.id}"
        raise InputError(spec.reference.problem(f"{cause}; does it call a function outside `np` and `ref`?"))
    # At extreme or exact points either side may have broken down.
    return _without_derivatives(targets)


def _jumps_about(target: Target, sides: kinks.Sides) -> bool:
    """As where rounding moves a sampling point by many pixels, of which only a few were tried."""
    is_lost = ~np.isfinite(target.tolerance) & (sides.jump > 0)
    return target.value.dtype.kind == "f" and bool(np.count_nonzero(is_lost) > _MOSTLY * is_lost.size)


def _without_derivatives(targets: Mapping[Name, Target]) -> dict[Name, Target]:
    return {
        name: t if name[0] == Quantity.FORWARD else Target(t.value, np.full(t.value.shape, UNJUDGED), t.dtype)
        for name, t in targets.items()
    }


def _overridden(spec: Spec, case: Case, target: Target) -> Target:
    override, value, rules = spec.model.tolerance, target.value, target.pooled
    if override is None or value.dtype.kind != "f":
        return target
    if fixed := getattr(override, case.dtype):
        changed, rules = fixed.atol + fixed.rtol * np.abs(value), None
    else:
        changed = override.scale * target.tolerance
        if rules:
            gain, scatter = override.scale * rules.max_gain, override.scale * rules.max_scatter
            rules = replace(rules, max_gain=gain, max_scatter=scatter)
    applies = (target.sharp_tolerance < ONLY_FINITE) & np.isfinite(value)
    return replace(target, tolerance=np.where(applies, changed, target.tolerance), pooled=rules)
