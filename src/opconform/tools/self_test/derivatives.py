"""Probes of each route to a derivative. Their small whole numbers are exact in every dtype."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from opconform.checks import ACCUMULATE, FORWARD_OVER_FORWARD, Check, Quantity, Route
from opconform.spec.backend import Backend
from opconform.tools.self_test.probe import Probe, request_for
from opconform.worker.messages import Abilities, Request, Values

_RULES = {
    Quantity.BACKWARD: "`backward` gives the gradient of Σ⟨y, gy⟩ in each variable",
    Quantity.DOUBLE_BACKWARD: "`double_backward` differentiates Σ⟨gx, v⟩ in each variable, then in each gy",
    Quantity.JVP: "`jvp` gives J v for each float output",
    Quantity.FORWARD_OVER_FORWARD: "`forward_over_forward` differentiates each J v along w",
}
_ACCUMULATE = "the route `accumulate` gives each variable's gradient plus its tangent"

A, B, C, G, H, VA, VB, WA, WB = np.random.default_rng(0).choice([-3.0, -2, -1, 2, 3], (9, 2, 5))
_INPUTS = {"a": A, "b": B, "c": C, "i": np.arange(3, dtype=np.int64)}

Results = Mapping[Quantity, Mapping[str, Any]]
# Name, code, the upstream gradients, and the right results. `c` is a constant.
_FUNCTIONS: list[tuple[str, str, list[Any], Results]] = [
    (
        "one output",
        "a * a * b + c",
        [G],
        {
            Quantity.BACKWARD: {"a": 2 * A * B * G, "b": A * A * G},
            Quantity.DOUBLE_BACKWARD: {
                "a": 2 * G * (B * VA + A * VB),
                "b": 2 * A * G * VA,
                "gy": 2 * A * B * VA + A * A * VB,
            },
            Quantity.JVP: {"y": 2 * A * B * VA + A * A * VB},
            Quantity.FORWARD_OVER_FORWARD: {"y": 2 * (B * VA * WA + A * VA * WB + A * VB * WA)},
        },
    ),
    (
        "an integer output",
        "a * b, i, a * a",
        [G, None, H],
        {
            Quantity.BACKWARD: {"a": B * G + 2 * A * H, "b": A * G},
            Quantity.DOUBLE_BACKWARD: {
                "a": G * VB + 2 * H * VA,
                "b": G * VA,
                "gy[0]": B * VA + A * VB,
                "gy[2]": 2 * A * VA,
            },
            Quantity.JVP: {"y[0]": B * VA + A * VB, "y[2]": 2 * A * VA},
            Quantity.FORWARD_OVER_FORWARD: {"y[0]": VA * WB + VB * WA, "y[2]": 2 * VA * WA},
        },
    ),
    (
        # Both gradients may be one tensor, gy itself, and neither depends on a variable.
        "a sum",
        "a + b",
        [G],
        {
            Quantity.BACKWARD: {"a": G, "b": G},
            Quantity.DOUBLE_BACKWARD: {"a": 0 * A, "b": 0 * B, "gy": VA + VB},
            Quantity.JVP: {"y": VA + VB},
            Quantity.FORWARD_OVER_FORWARD: {"y": 0 * A},
        },
    ),
]


def derivatives(backend: Backend, abilities: Abilities) -> Iterator[Probe]:
    # There the bindings hold the derivatives, and the adapter takes none.
    if backend.is_arrays and not backend.merged("options").get("autodiff"):
        return
    for check, routes in abilities.routes.items():
        for route in routes if check is not Check.FORWARD else ():
            yield from _of_route(check, route, backend.dtypes, abilities.subsets)


def _of_route(check: Check, route: Route, dtypes: Sequence[str], has_subsets: bool) -> Iterator[Probe]:
    quantity = Quantity.FORWARD_OVER_FORWARD if route == FORWARD_OVER_FORWARD else check.quantity
    part, rule = f"{check} {route.name}".strip(), _ACCUMULATE if route == ACCUMULATE else _RULES[quantity]
    tangents = {"a": VA, "b": VB} if quantity.reads_tangents or route == ACCUMULATE else {}
    seconds = {"a": WA, "b": WB} if route == FORWARD_OVER_FORWARD else {}

    def probe(name: str, request: Request, right: Mapping[str, Any]) -> Probe:
        right = {x: gx + tangents[x] for x, gx in right.items()} if route == ACCUMULATE else right
        return Probe(part, name, request, right, rule)

    def request(code: str, gys: list[Any], dtype: str = dtypes[0]) -> Request:
        values = Values(_INPUTS, gys, tangents, seconds)
        return request_for(code, values, dtype, variables=["a", "b"], quantity=quantity, route=route)

    for name, code, gys, results in _FUNCTIONS:
        yield probe(name, request(code, gys), results[quantity])
    _, code, gys, results = _FUNCTIONS[0]
    for dtype in dtypes[1:]:
        yield probe(dtype, request(code, gys, dtype), results[quantity])
    strided = replace(request(code, gys), layout="fortran", gy_layout="stepped")
    yield probe("strided", strided, results[quantity])
    if has_subsets and check is Check.BACKWARD and route != ACCUMULATE:
        only = replace(request(code, gys), variables=["b"])
        yield probe("one variable of two", only, {"b": results[quantity]["b"]})
