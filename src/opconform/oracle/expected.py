"""Everything that a case's checks need: its arrays, the right results, and what may be judged."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np

from opconform.cases.data import Operands, direction, draw_operands, drawn_elements
from opconform.cases.regimes import REGIMES, takes_second_jvp
from opconform.definition.overrides import overridden
from opconform.definition.scope import scope
from opconform.dtypes import has_derivatives
from opconform.errors import InputError, TooLarge
from opconform.ids import Case
from opconform.lowering import ReferenceRaised, Refusal
from opconform.lowering.written import reference_outputs
from opconform.oracle.blocks import LARGE, is_large, large_targets
from opconform.oracle.casts import finished
from opconform.oracle.derivatives import Arrays, Problem, output_names
from opconform.oracle.footprint import Footprint, exhausted, footprint, require
from opconform.oracle.limits import Precision, Subject, assess
from opconform.oracle.outputs import INDEX, held, outputs_for
from opconform.oracle.ranks import tied
from opconform.oracle.targets import Expected, Target
from opconform.oracle.tensors import with_override
from opconform.oracle.undefined import refuse_nan
from opconform.spec.op import Spec

USUAL = Precision()


def expect(spec: Spec, case: Case, seed: int, order: int = 2, precision: Precision = USUAL) -> Expected:
    """Raises InputError where the spec is at fault, or TooLarge. `order` is the highest derivative wanted."""
    require(Footprint(drawn_elements(spec, case)).need(min(order, REGIMES[case.regime].order)))
    try:
        return _expect(spec, case, seed, order, precision)
    except (MemoryError, InputError) as error:
        # The estimate misses what only a definition's whole call shows.
        if isinstance(error, MemoryError) or isinstance(error.__cause__, MemoryError):
            raise exhausted() from None
        raise


def _expect(spec: Spec, case: Case, seed: int, order: int, precision: Precision) -> Expected:
    operands, names = draw_operands(spec, case, seed), scope(spec, case.settings)

    def function(arrays: Arrays) -> tuple[Any, ...]:
        return reference_outputs(spec, names | operands.inputs(spec, arrays), operands.dtypes)

    try:
        found = expect_of(spec, case, seed, operands, function, order, precision)
    except InputError as error:
        regime = REGIMES[case.regime]
        if isinstance(error, TooLarge) or regime.tame or not (regime.may_refuse or _is_outside_domain(error)):
            raise
        # A hard regime made a matrix singular, or an index NaN: the definition has nothing to say.
        return Expected(operands, [], {}, {}, {"forward": {}})
    refuse_nan(spec, case, found)
    return found


def _is_outside_domain(error: InputError) -> bool:
    if isinstance(error.__cause__, MemoryError):
        return False
    is_lowered = isinstance(error, ReferenceRaised | Refusal)
    return is_lowered or isinstance(error.__cause__, ArithmeticError | ValueError | IndexError)


# Once for the case, where each evaluation of the definition would pay for it again.
@overridden()
def expect_of(
    spec: Spec,
    case: Case,
    seed: int,
    operands: Operands,
    definition: Callable[[Arrays], tuple[Any, ...]],
    order: int,
    precision: Precision = USUAL,
    is_op: bool = True,
) -> Expected:
    """Without `is_op`, the definition's outputs are not those that the spec describes."""
    arrays = {name: array for name, array in operands.arrays.items() if array.dtype.kind == "f"}
    for array in operands.arrays.values():
        array.flags.writeable = False
    size = footprint(definition, operands.arrays)
    require(size.need(min(order, REGIMES[case.regime].order)), sum(x.nbytes for x in arrays.values()))
    returned = definition(arrays)
    outputs = outputs_for(spec, case, returned, is_op)
    ys, y_dtypes = (
        [np.asarray(held(*pair)) for pair in zip(returned, outputs)],
        tuple(o.dtype for o in outputs),
    )

    def function(arrays: Arrays) -> tuple[Any, ...]:
        return tuple(held(y, output) for y, output in zip(definition(arrays), outputs, strict=True))

    is_differentiable = operands.variables and any(map(has_derivatives, y_dtypes))
    order = min(order, REGIMES[case.regime].order) if is_differentiable else 0

    def tangents(purpose: str) -> dict[str, Any]:
        found = {}
        for name in operands.variables if order else []:
            # For first derivatives, one row of a large input's direction serves for all.
            shape = arrays[name].shape
            drawn = shape[-1:] if order == 1 and arrays[name].size >= LARGE else shape
            values = direction(spec, case, seed, f"{purpose} {name}", drawn, operands.dtypes[name])
            found[name] = values if drawn == shape else np.broadcast_to(values, shape)
        return found

    gy = [
        direction(spec, case, seed, f"gy {index}", y.shape, y_dtypes[index], case.gy_layout)
        if has_derivatives(y_dtypes[index])
        else None
        for index, y in enumerate(ys if order else [])
    ]
    second_tangents = tangents("second") if order == 2 and takes_second_jvp(case) else {}
    problem = Problem(function, arrays, operands.variables, gy, tangents("tangent"), second_tangents, order)
    subject = Subject(spec, case, operands, precision, y_dtypes)
    try:
        with np.errstate(all="ignore"):
            if is_large(size, [*operands.arrays.values(), *ys]):
                found = large_targets(subject, problem, ys, size)
            else:
                found = assess(subject, problem).targets
            promoted = tuple(d for n, d in case.mixed.items() if spec.model.inputs[n].mixed == "promoted")
            for index, name in enumerate(("forward", y) for y in output_names("y", len(ys))):
                target = finished(found[name], outputs[index], returned[index], problem, index)
                if getattr(returned[index], "dtype", None) == INDEX:
                    is_tied = tied(spec, operands, definition, index)
                    target = replace(target, tolerance=np.where(is_tied, np.nan, target.tolerance))
                found[name] = replace(target, other_dtypes=promoted) if promoted else target
    except InputError:
        raise
    except Exception as error:
        cause = f"cannot be differentiated: {type(error).__name__}: {error}"
        raise InputError(spec.reference.problem(cause)) from error
    targets: dict[str, dict[str, Target]] = {}
    for (quantity, tensor), target in found.items():
        targets.setdefault(quantity, {})[tensor] = with_override(spec, case, target)
    return Expected(operands, gy, dict(problem.tangents), dict(problem.second_tangents), targets, y_dtypes)
