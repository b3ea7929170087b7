"""Probes of how tensors are made and read, and of how a binding is called."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from opconform.dtypes import DTYPES, FLOATS, INTEGERS, Dtype
from opconform.spec.backend import Backend
from opconform.tools.self_test.probe import Probe, request_for
from opconform.worker.layouts import CONJUGATED, LAYOUTS
from opconform.worker.messages import Values

_ROUND_TRIP = "`array` gives back the shape, values and dtype name that `tensor` was given"
_DTYPE = "`tensor` makes a tensor of that dtype, on which the framework computes in that dtype"
_STRIDES = "where `takes` is true, `tensor` follows the offset and the strides of its Placed"


def _floats(backend: Backend) -> list[Dtype]:
    return [DTYPES[name] for name in backend.dtypes if name in FLOATS]


def round_trips(backend: Backend) -> Iterator[Probe]:
    def probe(name: str, x: Any, dtype: str = backend.dtypes[0]) -> Probe:
        return Probe("round trip", name, request_for("x", Values({"x": x}), dtype), {"x": x}, _ROUND_TRIP)

    for name in filter(INTEGERS.__contains__, backend.dtypes):
        yield probe(f"the ends of {name}", np.array(INTEGERS[name], name))
    for dtype in _floats(backend):
        edges = [[1 + 2 * dtype.u, -dtype.largest, dtype.smallest_normal], [0, -np.inf, np.nan]]
        yield probe(dtype.name, np.array(edges), dtype.name)
    yield probe("int64", np.array([[0, -100, 70_001]], np.int64))
    yield probe("bool", np.array([True, False, True]))
    yield probe("no axes", np.array(1.5))


def dtypes(backend: Backend) -> Iterator[Probe]:
    for dtype in _floats(backend):
        # A coarser dtype loses the first sum's last place, and a finer one keeps what the second must lose.
        a, b = np.ones(2), np.array([2 * dtype.u, dtype.u / 2])
        request = request_for("a + b", Values({"a": a, "b": b}), dtype.name)
        yield Probe("dtypes", dtype.name, request, {"a + b": np.array([1 + 2 * dtype.u, 1])}, _DTYPE)


def strides(backend: Backend) -> Iterator[Probe]:
    for layout in (name for name in LAYOUTS[1:] if name != CONJUGATED):
        a = np.arange(24.0).reshape(2, 3, 1, 4)
        a = a[[0, 0]] if layout == "broadcast" else a
        request = request_for("a + b", Values({"a": a, "b": 2 * a}), backend.dtypes[0], layout=layout)
        yield Probe("strides", layout, request, {"a + b": 3 * a}, _STRIDES)


def calls(backend: Backend) -> Iterator[Probe]:
    x, dtype = np.array([1.0, 2.0, 3.0]), backend.dtypes[0]
    values = Values({"x": x})
    for name in backend.get("provides") or ():
        rule = "`names` has all that the backend file lists under `provides`"
        yield Probe("calls", name, request_for(f"{name}\nreturn x + x", values, dtype), {"y": 2 * x}, rule)
    request = request_for("x + x, x * x", values, dtype)
    rule = "`forward` gives one tensor for each output"
    yield Probe("calls", "two outputs", request, {"y[0]": 2 * x, "y[1]": x * x}, rule)
    request = request_for("x + x", values, dtype, earlier=Values({"x": -x}))
    rule = "`refill` gives the new values, and no result is kept from an earlier call"
    yield Probe("calls", "second call", request, {"y": 2 * x}, rule)
    request = request_for("raise ValueError('refused')", values, dtype)
    yield Probe("calls", "exception", request, None, "a binding's exception is not caught")
