"""The calls that make up a check: one for each route to it, and a few more on plain cases."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from opconform.backends.worker import Abilities
from opconform.cases.data import Call, make_call, slots
from opconform.cases.dtypes import format_of
from opconform.cases.regimes import is_plain, takes_second_jvp
from opconform.ids import Case
from opconform.oracle.expected import Expected, Target
from opconform.oracle.tolerance import SAFETY
from opconform.runner.support import Bound, settings_for

FORWARD_OVER_FORWARD = "forward_over_forward"
ACCUMULATE = "accumulate"
CONSTANT_WEIGHTS = "constant_weights"


@dataclass(frozen=True)
class Job:
    bound: Bound
    case: Case
    check: str
    route: str = ""
    # Differentiate this input alone.
    only: str = ""
    # Call with other values in the same memory first.
    second_call: bool = False

    @property
    def variant(self) -> str:
        parts = (
            self.bound.binding.variant,
            self.route,
            self.only and f"only:{self.only}",
            "second_call" * self.second_call,
        )
        return "+".join(filter(None, parts))

    @property
    def quantity(self) -> str:
        return FORWARD_OVER_FORWARD if self.route == FORWARD_OVER_FORWARD else self.check

    def targets(self, expected: Expected) -> dict[str, Target]:
        found = expected.targets[self.quantity]
        if self.route == ACCUMULATE:
            return {name: _plus(target, expected.tangents[name]) for name, target in found.items()}
        return {self.only: found[self.only]} if self.only else found

    def request(self, expected: Expected, seed: int) -> dict[str, Any]:
        directed = self.quantity not in ("forward", "backward") or self.route == ACCUMULATE
        data: dict[str, Any] = {
            "gy": [] if self.quantity == "forward" else expected.gy,
            "tangents": expected.tangents if directed else {},
            "second_tangents": expected.second_tangents if self.quantity == FORWARD_OVER_FORWARD else {},
        }
        request = forward_request(self.bound, self.case, expected.call) | data
        request |= {"quantity": self.quantity, "route": self.route}
        if self.only:
            request["variables"] = [self.only]
        if self.bound.binding.model.buffers:
            request["buffers"] = {
                name: (t.value.shape, t.dtype) for name, t in self.targets(expected).items()
            }
        if self.second_call:
            request["earlier"] = {
                "arrays": make_call(self.bound.spec, self.case, seed + 1).arrays,
                "gy": [gy if gy is None else np.asarray(-gy) for gy in data["gy"]],
                "tangents": {name: np.asarray(-v) for name, v in data["tangents"].items()},
                "second_tangents": {},
            }
        return request


def _plus(target: Target, start: Any) -> Target:
    rounding = SAFETY * format_of(target.dtype).u * np.abs(start)
    return replace(
        target, value=np.asarray(target.value + start), tolerance=np.asarray(target.tolerance + rounding)
    )


def forward_request(bound: Bound, case: Case, call: Call) -> dict[str, Any]:
    absent = dict.fromkeys(bound.spec.model.inputs.keys() - call.arrays.keys() - call.aliases.keys())
    return {
        "do": "check",
        "quantity": "forward",
        "route": "",
        "code": {check: [code.text, code.file, code.line] for check, code in bound.codes.items()},
        "settings": absent | dict(settings_for(bound, case)),
        "dtype": case.dtype,
        "layout": case.layout,
        "gy_layout": case.gy_layout,
        **vars(call),
        "gy": [],
        "tangents": {},
        "second_tangents": {},
        "buffers": {},
    }


def jobs_of(
    bound: Bound, case: Case, check: str, abilities: Abilities, variables: list[str]
) -> Iterator[Job]:
    plain = is_plain(case)
    for route in abilities.routes[check]:
        job = Job(bound, case, check, route)
        if route == CONSTANT_WEIGHTS:
            if plain and sum(not slot.same_as for slot in slots(bound.spec, case).values()) > 1:
                yield job
            continue
        if route in (ACCUMULATE, FORWARD_OVER_FORWARD):
            if plain if route == ACCUMULATE else bound.wants_forward_over_forward and takes_second_jvp(case):
                yield job
            continue
        yield job
        if plain and not case.settings and not case.mixed:
            yield replace(job, second_call=True)
        if (
            plain
            and check == "backward"
            and abilities.subsets
            and check not in bound.codes
            and len(variables) > 1
        ):
            yield from (replace(job, only=name) for name in variables)
