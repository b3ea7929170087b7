"""One call whose results are known exactly, and what a reply says about the adapter."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np

from opconform.backends.executor import Executor
from opconform.worker.messages import (
    BadBinding,
    Computed,
    Crashed,
    Declined,
    Raised,
    Reply,
    Request,
    Result,
    Values,
)


@dataclass(frozen=True)
class Probe:
    part: str
    name: str
    request: Request
    # The right results, by name and in order. None where the call must raise.
    expected: Mapping[str, Any] | None
    # What the adapter must do to pass.
    rule: str


@dataclass(frozen=True)
class Outcome:
    probe: Probe
    status: Literal["ok", "fail", "unsupported"]
    message: str = ""


def request_for(code: str, values: Values, dtype: str, **fields: Any) -> Request:
    """Every float input has `dtype`."""
    dtypes = {name: dtype if x.dtype.kind == "f" else x.dtype.name for name, x in values.arrays.items()}
    variables = fields.pop("variables", [name for name in dtypes if dtypes[name] == dtype])
    return Request({"forward": (code, "<self-test>", 1)}, {}, values, dtype, dtypes, variables, {}, **fields)


def outcome_of(probe: Probe, executor: Executor) -> Outcome:
    reply = executor.submit(probe.request)()
    if isinstance(reply, Declined):
        return Outcome(probe, "unsupported", reply.reason)
    if problem := next(_problems(probe, reply), None):
        for gap, when in executor.backend.gaps if isinstance(reply, Raised) else ():
            is_here = not when and (not gap.checks or probe.request.quantity.check in gap.checks)
            is_here = is_here and (not gap.dtypes or probe.request.dtype in gap.dtypes)
            if is_here and gap.error and re.search(gap.error, problem):
                return Outcome(probe, "unsupported", gap.reason)
        return Outcome(probe, "fail", problem)
    is_copied = isinstance(reply, Computed) and reply.layout_reached is False
    return Outcome(probe, "ok", "copied" * is_copied)


def _problems(probe: Probe, reply: Reply) -> Iterator[str]:
    match reply:
        case Raised() if probe.expected is not None:
            yield f"{reply.text} (at {reply.place})"
        case BadBinding():
            yield reply.problem
        case Crashed():
            yield reply.account
        case Computed() if probe.expected is None:
            yield "the call returned"
        case Computed() if probe.expected is not None:
            if len(reply.results) != len(probe.expected):
                yield f"{len(reply.results)} results, for {len(probe.expected)}: {', '.join(probe.expected)}"
            for (name, right), result in zip(probe.expected.items(), reply.results):
                if difference := _difference(right, probe.request, result):
                    yield f"{name} {difference}"
            if reply.changed:
                yield f"after the call, {', '.join(reply.changed)} no longer reads as it was given"


def _difference(right: Any, request: Request, result: Result | None) -> str | None:
    if result is None:
        return None if request.quantity.order and not right.any() else "is None"
    if result.values.shape != right.shape:
        return f"has shape {list(result.values.shape)}, expected {list(right.shape)}"
    # A framework may hold integers and booleans in any dtype.
    if right.dtype.kind == "f" and result.dtype != request.dtype:
        return f"has dtype {result.dtype}, expected {request.dtype}"
    actual = result.values.astype(np.float64)
    for at in np.argwhere((actual != right) & ~(np.isnan(actual) & np.isnan(right)))[:1]:
        return f"at {at.tolist()} is {actual[tuple(at)]}, expected {right[tuple(at)]}"
    return None
