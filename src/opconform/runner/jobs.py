"""The calls that make up a check: one for each route to it, and a few more on plain cases."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from opconform.cases.data import Operands, draw_operands, slots
from opconform.cases.regimes import is_plain, takes_second_jvp
from opconform.checks import (
    ACCUMULATE,
    BATCHED,
    CONSTANT_WEIGHTS,
    FORM_OF,
    FORWARD_OVER_FORWARD,
    Check,
    Quantity,
    Variant,
)
from opconform.definition.scope import scope
from opconform.dtypes import DTYPES, INTEGERS
from opconform.errors import InputError
from opconform.ids import Case
from opconform.lowering.written import reference_outputs
from opconform.oracle.targets import Expected, Target
from opconform.oracle.tolerance import SAFETY
from opconform.results import Row, Status
from opconform.runner.support import Bound, settings_for
from opconform.worker.messages import Abilities, Measure, Request, Values


@dataclass(frozen=True)
class Job:
    """What one row is about."""

    bound: Bound
    case: Case
    check: Check
    variant: Variant

    @property
    def quantity(self) -> Quantity:
        is_second = self.variant.route == FORWARD_OVER_FORWARD
        return Quantity.FORWARD_OVER_FORWARD if is_second else self.check.quantity

    @property
    def lack(self) -> str | None:
        return self.bound.lack(self.case, self.check, self.variant)

    def row(self, status: Status, message: str | None = None) -> Row:
        key = self.bound.spec.op, self.bound.backend.name, self.check, str(self.variant), self.case.id
        return Row(*key, self.case.dtype, status, message=message)

    def targets(self, expected: Expected) -> dict[str, Target]:
        found, only = expected.targets[self.quantity], self.variant.only
        if self.variant.route == ACCUMULATE:
            return {name: _plus(target, expected.tangents[name]) for name, target in found.items()}
        return {only: found[only]} if only else found

    def request(self, expected: Expected, seed: int, measure: Measure = Measure.NOTHING) -> Request:
        quantity, variant = self.quantity, self.variant
        values = Values(
            expected.operands.arrays,
            [] if quantity is Quantity.FORWARD else expected.gy,
            expected.tangents if quantity.reads_tangents or variant.route == ACCUMULATE else {},
            expected.second_tangents if quantity is Quantity.FORWARD_OVER_FORWARD else {},
        )
        fields: dict[str, Any] = {"quantity": quantity, "route": variant.route, "values": values}
        fields["gy_dtypes"] = expected.output_dtypes
        if variant.only:
            fields["variables"] = [variant.only]
        if variant.route.name in BATCHED:
            fields["variables"] = expected.operands.batched
        if self.bound.binding.model.buffers:
            fields["buffers"] = {name: (t.shape, t.dtype) for name, t in self.targets(expected).items()}
        if variant.second_call:
            fields["earlier"] = Values(
                self._other_inputs(expected.operands, seed + 1),
                [gy if gy is None else np.asarray(-gy) for gy in values.gy],
                {name: np.asarray(-v) for name, v in values.tangents.items()},
            )
        return replace(forward_request(self.bound, self.case, expected.operands), measure=measure, **fields)

    def _other_inputs(self, own: Operands, seed: int) -> dict[str, Any]:
        """Values may decide an output's shape, as a mask's do, and gy or a buffer must fit both calls."""
        spec = self.bound.spec
        other = draw_operands(spec, self.case, seed).arrays
        if self.quantity is Quantity.FORWARD and not self.bound.binding.model.buffers:
            return other

        def shapes(arrays: dict[str, Any]) -> list[tuple[int, ...]]:
            names = scope(spec, self.case.settings) | own.inputs(spec, arrays)
            return [np.shape(y) for y in reference_outputs(spec, names, own.dtypes)]

        for arrays in (other, own.arrays | {name: other[name] for name in own.variables}):
            with suppress(InputError):
                if shapes(arrays) == shapes(own.arrays):
                    return arrays
        return own.arrays


def _plus(target: Target, start: Any) -> Target:
    rounding = SAFETY * DTYPES[target.dtype].u * np.abs(start)
    return replace(
        target,
        value=np.asarray(target.value + start),
        tolerance=np.asarray(target.tolerance + rounding),
        pooled=None,
    )


def forward_request(bound: Bound, case: Case, operands: Operands) -> Request:
    absent = dict.fromkeys(bound.spec.model.inputs.keys() - operands.arrays.keys() - operands.aliases.keys())
    return Request(
        code={check: (code.text, code.file, code.line) for check, code in bound.codes.items()},
        settings=absent | dict(settings_for(bound, case)),
        values=Values(operands.arrays),
        dtype=case.dtype,
        dtypes=operands.dtypes,
        variables=operands.variables,
        aliases=operands.aliases,
        layout=case.layout,
        gy_layout=case.gy_layout,
        mutates=tuple(bound.binding.model.mutates),
    )


def variants_of(main: Job, abilities: Abilities, operands: Operands) -> Iterator[Variant]:
    bound, check = main.bound, main.check
    yield from _routes(main, abilities, operands.variables)
    forms = [route for route in abilities.forms.get(check, ()) if FORM_OF[route] in bound.forms]
    for route in forms if forms and _takes_forms(main) else ():
        if len(operands.batched) >= BATCHED.get(route.name, 0):
            yield Variant(bound.binding.variant, route)


def _takes_forms(job: Job) -> bool:
    """Ordinary values: in the default op, and for the cheap forward call under other params too."""
    case, is_steady = job.case, job.case.dtype == job.bound.spec.steady_dtype
    if case.regime == "example":
        return True
    if (case.regime, case.layout, case.gy_layout) != ("normal", "c", "c"):
        return False
    if case.settings:
        return is_steady and job.check is Check.FORWARD
    return is_steady or case.dtype in ("complex64", "int32")


def _routes(main: Job, abilities: Abilities, variables: list[str]) -> Iterator[Variant]:
    bound, case, check, plain = main.bound, main.case, main.check, is_plain(main.case)
    for route in abilities.routes[check]:
        variant = Variant(bound.binding.variant, route)
        if route == CONSTANT_WEIGHTS:
            has_weights = plain and sum(not slot.same_as for slot in slots(bound.spec, case).values()) > 1
            yield from [variant] * has_weights
        elif route == ACCUMULATE:
            yield from [variant] * plain
        elif route == FORWARD_OVER_FORWARD:
            yield from [variant] * (bound.binding.wants_forward_over_forward and takes_second_jvp(case))
        else:
            yield variant
            # A spec of integers alone has no plain case.
            is_default = case == Case(case.op, bound.spec.steady_dtype) and case.dtype in INTEGERS
            if (plain or is_default) and not case.settings and not case.mixed:
                yield replace(variant, second_call=True)
            takes_subsets = check is Check.BACKWARD and abilities.subsets and check not in bound.codes
            if plain and takes_subsets and len(variables) > 1:
                yield from (replace(variant, only=name) for name in variables)
