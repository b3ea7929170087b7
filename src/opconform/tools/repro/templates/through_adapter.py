"""The template for an adapter that has none: the script starts the adapter itself, as a worker does."""

import sys
import types

import numpy as np


def start_adapter():
    """opconform's workers need only NumPy, so the rest of the package is not imported."""
    sys.modules["opconform"] = types.ModuleType("opconform")
    sys.modules["opconform"].__path__ = [PACKAGE]
    from opconform.worker import messages, serve

    return serve.start(messages.Setup(**SETUP))


ADAPTER, MODULES = start_adapter()


def tensor(values, dtype):
    from opconform.worker.layouts import place

    return {"placed": place(values, "c"), "dtype": dtype}


def laid_out(values, dtype, strides, offset):
    from opconform.worker.layouts import place_at

    placed = place_at(values, offset, strides)
    if not ADAPTER.takes(placed, QUANTITY):
        return tensor(values, dtype)
    places = offset + np.tensordot(strides, np.indices(values.shape), 1).astype(int)
    STORAGES.append((placed.storage, places))
    return {"placed": placed, "dtype": dtype}


def loaded(given):
    """The framework's tensor. It is made at its first use, so that `refill` can still take its place."""
    if "tensor" not in given:
        given["tensor"] = ADAPTER.tensor(given["placed"], given["dtype"])
    return given["tensor"]


def reuse(old, new):
    if isinstance(new, list):
        return [reuse(*pair) for pair in zip(old, new)]
    if isinstance(new.get("dtype"), str):
        return dict(new, tensor=ADAPTER.refill(loaded(old), new["placed"], new["dtype"]))
    return {key: reuse(old[key], new[key]) for key in new}


def array(result):
    return ADAPTER.array(loaded(result))


def through_adapter(call, inputs, gys=(), vs=(), ws=()):
    from opconform.worker.adapter import Call

    # Where the call reads no upstream gradient, its list only says which outputs are floats.
    upstream = map(loaded, gys)
    results = ADAPTER.compute(
        Call(
            quantity=QUANTITY,
            modules=MODULES,
            dtype=DTYPE,
            tensors={name: loaded(x) for name, x in inputs.items()},
            aliases=ALIASES,
            gy=[next(upstream, 1.0) if is_float else None for is_float in FLOAT_OUTPUTS],
            tangents=dict(zip(call["variables"], map(loaded, vs))),
            second_tangents=dict(zip(call["variables"], map(loaded, ws))),
            mutates=MUTATES,
            writable=ADAPTER.writable,
            **call,
        )
    )
    ADAPTER.wait([result for result in results if result is not None])
    return [None if result is None else {"tensor": result} for result in results]
