"""From one tensor's response to noise and to kinks, to its target."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from opconform.checks import Quantity
from opconform.dtypes import DTYPES, Dtype
from opconform.ids import Case
from opconform.oracle import kinks
from opconform.oracle.derivatives import Name
from opconform.oracle.pooled import Moments, moments
from opconform.oracle.targets import Target
from opconform.oracle.tolerance import ONLY_FINITE, SAFETY, UNJUDGED, Response, is_negligible, tolerance
from opconform.spec.op import Spec

# A derivative is a Jacobian's entry times two directions as small as 1/4 each, so the entry may be this
# much larger, and overflow.
_DERIVATIVE_HEADROOM = 16
# Two recordings of one branch differ by float64's rounding, which is below this share of a value or, for
# a value of zero, below this size. A larger jump in a derivative is a kink.
_JUMP_SHARE, _JUMP_SIZE = 1e-9, 1e-15
# Of a kink's bound, for the rounding of the side that the noise runs did not take.
_OTHER_SIDE = 1 / 8


@dataclass(frozen=True)
class Tensor:
    value: Any
    dtype: str
    # What its steps are rounded to, and its partial sums.
    working: Dtype
    sums_in: Dtype
    response: Response
    sides: kinks.Sides | None
    # Whether some input is large enough to reach an exponential tail.
    beyond_unit_scale: bool


def target_of(tensor: Tensor, name: Name) -> tuple[Target, Moments | None]:
    value, working, response, sides = tensor.value, tensor.working, tensor.response, tensor.sides
    jump = sides.jump if sides else np.zeros(value.shape)
    if value.dtype.kind != "f":
        span = (np.minimum(sides.low, value), np.maximum(sides.high, value)) if sides else None
        return Target(value, np.where(jump > 0, UNJUDGED, 0.0), tensor.dtype, span=span), None
    dtype, is_derivative = DTYPES[tensor.dtype], name[0] != Quantity.FORWARD
    headroom = _DERIVATIVE_HEADROOM if is_derivative else 1
    # The sides that were tried do not bound a tie of many, so even a small jump marks a kink.
    at_kink = is_derivative & (jump > _JUMP_SHARE * (np.abs(value) + response.sigma) + _JUMP_SIZE)
    bound, is_saturated = tolerance(
        value, response, np.where(at_kink, 0, jump), working, tensor.beyond_unit_scale
    )
    if dtype.u > working.u and not dtype.is_storage:
        bound = bound + dtype.half_ulp(np.abs(value) + bound)
    if dtype.part:
        # Once the modulus is past the range, either part may have met inf - inf.
        is_past = np.hypot(value[..., :1], value[..., 1:]) * headroom > dtype.largest
        bound = np.where(is_past, UNJUDGED, bound)
    target, sums = Target(value, np.asarray(bound), tensor.dtype, headroom), None
    if working.is_narrow and not is_saturated:
        rounding = working.u * (np.abs(value) + response.sigma)
        in_range = np.abs(value) + SAFETY * rounding < min(dtype.largest, working.largest) / headroom
        takes_part = in_range & ~np.isnan(bound) & (response.swing == 0) & ~at_kink & (jump <= rounding / 2)
        if found := moments(value, response.sigma, response.runs, takes_part, working):
            scale, sums = found
            target = replace(target, pooled=sums.rules(scale, working))
    if sides and at_kink.any():
        low, high = sides.allowed(is_first=name[0] in (Quantity.BACKWARD, Quantity.JVP))
        reach = np.maximum(-low, high)
        width = np.where(reach * headroom < dtype.largest, (high - low) / 2 + _OTHER_SIDE * reach, UNJUDGED)
        middle = np.where(at_kink & np.isfinite(width), (low + high) / 2, value)
        target = replace(target, value=middle, tolerance=bound + np.where(at_kink, width, 0), at_kink=at_kink)
    coarser = max(dtype, working, key=lambda found: found.u)
    return replace(target, is_negligible=is_saturated or is_negligible(value, response, coarser)), sums


def with_override(spec: Spec, case: Case, target: Target) -> Target:
    override, value, rules = spec.model.tolerance, target.value, target.pooled
    if override is None or value.dtype.kind != "f":
        return target
    if fixed := getattr(override, case.dtype, None):
        changed, rules = fixed.atol + fixed.rtol * np.abs(value), None
    else:
        changed = override.scale * target.tolerance
        if rules:
            gain, scatter = override.scale * rules.max_gain, override.scale * rules.max_scatter
            rules = replace(rules, max_gain=gain, max_scatter=scatter)
    applies = (target.sharp_tolerance < ONLY_FINITE) & np.isfinite(value)
    return replace(target, tolerance=np.where(applies, changed, target.tolerance), pooled=rules)
