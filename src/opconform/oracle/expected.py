"""Everything that a case's checks need: its arrays, the right results, and what may be judged."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from opconform.cases.data import Operands, direction, draw_operands
from opconform.cases.regimes import REGIMES, takes_second_jvp
from opconform.definition.overrides import overridden
from opconform.definition.scope import outputs_of, scope
from opconform.dtypes import ACCUMULATOR, DTYPES
from opconform.errors import InputError
from opconform.ids import Case
from opconform.oracle import kinks
from opconform.oracle.crosscheck import disagreements
from opconform.oracle.derivatives import Arrays, Name, Problem, record, with_shifts_stopped
from opconform.oracle.tolerance import ONLY_FINITE, UNJUDGED, responses, tolerance
from opconform.spec.op import Spec

# A derivative is a Jacobian's entry times two directions as small as 1/4 each, so the entry may be this
# much larger, and overflow.
_DERIVATIVE_HEADROOM = 16
# Unit-normal inputs stay below this, and exponential tails begin beyond it.
_UNIT_SCALE = 4
# Two recordings of one branch differ by float64's rounding, which is below this share of a value or, for
# a value of zero, below this size. A larger jump in a derivative is a kink.
_JUMP_SHARE, _JUMP_SIZE = 1e-9, 1e-15
# In place of inf or NaN, to see what depends on them: exp(x)² stays finite, and one saturates nothing.
_STAND_INS = (290.0, -300.0, 0.3)
# A weight of zero that is only rounded, as in an FFT, moves a result by less. That is no dependence.
_NO_DEPENDENCE = 1e-10
# Above every finite input, and small enough for float64 to count on from.
_BEYOND_INPUTS = 1e12


@dataclass(frozen=True)
class Target:
    value: Any
    # NaN where an element is not judged, and inf where it only has to be finite.
    tolerance: Any
    dtype: str
    # An element within this factor of the dtype's end may overflow.
    headroom: int = 1


@dataclass(frozen=True)
class Expected:
    operands: Operands
    # One for each output; None for an integer one.
    gy: list[Any]
    tangents: dict[str, Any]
    second_tangents: dict[str, Any]
    # Quantity, then tensor. A quantity that the case does not have is absent.
    targets: dict[str, dict[str, Target]]

    @property
    def is_outside_domain(self) -> bool:
        return not self.targets["forward"]

    @cached_property
    def nbytes(self) -> int:
        arrays = [*self.operands.arrays.values(), *self.tangents.values(), *self.second_tangents.values()]
        results = [target.value for found in self.targets.values() for target in found.values()]
        # Each result has a tolerance, and there is a gy for each output.
        return sum(x.nbytes for x in arrays) + 3 * sum(x.nbytes for x in results)


def expect(spec: Spec, case: Case, seed: int, order: int = 2, narrow_accumulator: bool = False) -> Expected:
    """Raises InputError where the spec is at fault. `order` is the highest derivative wanted."""
    operands, names = draw_operands(spec, case, seed), scope(spec, case.settings)

    def function(arrays: Arrays) -> tuple[Any, ...]:
        return outputs_of(spec.reference, names | operands.inputs(spec, arrays))

    try:
        return expect_of(spec, case, seed, operands, function, order, narrow_accumulator)
    except InputError as error:
        if REGIMES[case.regime].tame or not _is_outside_domain(error):
            raise
        # A hard regime made a matrix singular, or an index NaN: the definition has nothing to say.
        return Expected(operands, [], {}, {}, {"forward": {}})


def _is_outside_domain(error: InputError) -> bool:
    return isinstance(error.__cause__, ArithmeticError | ValueError | IndexError)


# Once for the case, where each evaluation of the definition would pay for it again.
@overridden()
def expect_of(
    spec: Spec,
    case: Case,
    seed: int,
    operands: Operands,
    function: Callable[[Arrays], tuple[Any, ...]],
    order: int,
    narrow_accumulator: bool = False,
) -> Expected:
    arrays = {name: array for name, array in operands.arrays.items() if array.dtype.kind == "f"}
    for array in operands.arrays.values():
        array.flags.writeable = False
    ys = [np.asarray(y) for y in function(arrays)]
    if REGIMES[case.regime].non_finite or not operands.variables or all(y.dtype.kind != "f" for y in ys):
        order = 0

    def tangents(purpose: str) -> dict[str, Any]:
        wanted = operands.variables if order else []
        return {
            n: direction(spec, case, seed, f"{purpose} {n}", arrays[n].shape, operands.dtypes[n])
            for n in wanted
        }

    gy = [
        direction(spec, case, seed, f"gy {index}", y.shape, case.dtype, case.gy_layout)
        if y.dtype.kind == "f"
        else None
        for index, y in enumerate(ys if order else [])
    ]
    second_tangents = tangents("second") if order == 2 and takes_second_jvp(case) else {}
    problem = Problem(function, arrays, operands.variables, gy, tangents("tangent"), second_tangents, order)
    try:
        with np.errstate(all="ignore"):
            judged = _judge(spec, case, problem, narrow_accumulator)
    except InputError:
        raise
    except Exception as error:
        cause = f"cannot be differentiated: {type(error).__name__}: {error}"
        raise InputError(spec.reference.problem(cause)) from error
    targets: dict[str, dict[str, Target]] = {}
    for (quantity, name), (value, bound) in judged.items():
        is_gradient = quantity in ("backward", "double_backward") and name in operands.dtypes
        dtype = {"b": "bool", "f": operands.dtypes[name] if is_gradient else case.dtype}.get(
            value.dtype.kind, "int64"
        )
        targets.setdefault(quantity, {})[name] = Target(
            value, bound, dtype, 1 if quantity == "forward" else _DERIVATIVE_HEADROOM
        )
    return Expected(operands, gy, dict(problem.tangents), dict(problem.second_tangents), targets)


def _judge(spec: Spec, case: Case, problem: Problem, narrow_accumulator: bool) -> dict[Name, tuple[Any, Any]]:
    form = max((DTYPES[name] for name in [case.dtype, *case.mixed.values()]), key=lambda found: found.u)
    plain = record(problem)
    stopped = with_shifts_stopped(problem, plain)
    base = stopped or plain
    accumulator_u = form.u if narrow_accumulator else min(form.u, ACCUMULATOR.u)
    answers = responses([plain, stopped] if stopped else [plain], form, accumulator_u)
    jumps = kinks.jumps(problem, base, form.u)
    large = any(np.any(np.abs(array) > _UNIT_SCALE) for array in problem.arrays.values())
    bounds: dict[Name, Any] = {}
    for name, value in base.values.items():
        jump = jumps.get(name, 0.0)
        if value.dtype.kind == "f":
            if name[0] != "forward":
                # The sides that were tried do not bound a tie of many, so even a small jump marks a kink.
                jump = np.where(
                    jump > _JUMP_SHARE * (np.abs(value) + answers[name].sigma) + _JUMP_SIZE, np.inf, jump
                )
            bounds[name] = tolerance(value, answers[name], jump, form, large)
        else:
            bounds[name] = np.where(jump > 0, UNJUDGED, np.zeros(value.shape))
    if REGIMES[case.regime].non_finite:
        bounds = _non_finite(problem, base.values, bounds)
    if problem.order:
        judged = {name: np.isfinite(bound) for name, bound in bounds.items()}
        if wrong := disagreements(problem, base, answers, judged):
            if REGIMES[case.regime].tame:
                quantity, tensor = min(wrong)
                cause = f"its {quantity} for '{tensor}' disagrees with central differences in case {case.id}"
                raise InputError(
                    spec.reference.problem(f"{cause}; does it call a function outside `np` and `ref`?")
                )
            # At extreme or exact points either side may have broken down.
            bounds = {
                name: b if name[0] == "forward" else np.full(b.shape, UNJUDGED) for name, b in bounds.items()
            }
    return {
        name: (value, _overridden(spec, case, value, bounds[name])) for name, value in base.values.items()
    }


def _non_finite(problem: Problem, values: Mapping[Name, Any], bounds: Mapping[Name, Any]) -> dict[Name, Any]:
    """An inf or NaN is right only where it comes from an input's, and not from inf - inf or 0 × NaN."""
    trials = [
        problem.function({name: np.where(np.isfinite(x), x, stand_in) for name, x in problem.arrays.items()})
        for stand_in in _STAND_INS
    ]
    has_nan = any(np.isnan(x).any() for x in problem.arrays.values())
    found = {}
    for index, (name, value) in enumerate(values.items()):
        results = [np.asarray(trial[index]) for trial in trials]
        if any(result.shape != value.shape for result in results):
            found[name] = np.full(value.shape, UNJUDGED)
            continue
        depends = ~np.all(
            [np.isclose(result, results[0], _NO_DEPENDENCE, _NO_DEPENDENCE) for result in results], 0
        )
        if has_nan:
            found[name] = np.where(depends, np.where(np.isnan(value), 0, UNJUDGED), bounds[name])
        else:
            found[name] = np.where(depends & np.isinf(value), 0, bounds[name])
        if value.dtype.kind != "f":
            orders = [np.asarray(problem.function(_ranked(problem.arrays, turn))[index]) for turn in range(3)]
            if all(order.shape == value.shape for order in orders):
                found[name] = np.where((np.array(orders) == orders[0]).all(0), found[name], UNJUDGED)
    return found


def _ranked(arrays: Arrays, turn: int) -> dict[str, Any]:
    """Equal infinities, or NaNs, made distinct in one of three orders: an index may point at any of them."""
    found = {}
    for name, x in arrays.items():
        odd = ~np.isfinite(x)
        ranks = np.arange(np.count_nonzero(odd))
        ranks = (ranks, ranks[::-1], (ranks + len(ranks) // 2) % max(len(ranks), 1))[turn]
        found[name] = np.array(x)
        found[name][odd] = np.where(np.isnan(x[odd]), 2, np.sign(x[odd])) * (_BEYOND_INPUTS + ranks)
    return found


def _overridden(spec: Spec, case: Case, value: Any, bound: Any) -> Any:
    override = spec.model.tolerance
    if override is None or value.dtype.kind != "f":
        return np.asarray(bound)
    fixed = getattr(override, case.dtype)
    changed = fixed.atol + fixed.rtol * np.abs(value) if fixed else override.scale * bound
    return np.where((bound < ONLY_FINITE) & np.isfinite(value), changed, bound)
