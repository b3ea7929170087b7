"""Drives the dense and LSTM layers as their owner would: flat buffers in, results into the harness's `out`.

Each function does the check that its arguments call for: backward given `gy`, the R-pass given `tangents`,
and otherwise forward. Every buffer starts as NaN, so that a layer cannot read what it has not written.
"""

from __future__ import annotations

import math
from typing import Any, Mapping

from opconform import kernels
from opconform.kernels.arrays import Array, check_shape, module_of, working_dtype
from opconform.kernels.buffers import Layer, Views


def _blank(size: int, like: Array, dtype: Any = None) -> Array:
    return module_of(like).full(size, math.nan, dtype or like.dtype)


def _fill(name: str, view: Array, values: Array) -> None:
    check_shape(name, values, view.shape)
    view[...] = values


def _packed(layer: Layer, arrays: Views) -> Views:
    views = layer.parameter_views(_blank(layer.parameter_size(), arrays["x"]))
    for name, view in views.items():
        _fill(name, view, arrays[name])
    return views


def _state(layer: Layer, x: Array) -> Views:
    time, batch, _ = x.shape
    return layer.state_views(_blank(layer.state_size(time, batch), x, working_dtype(x.dtype)), time, batch)


def dense(out: Any, inputs: Views, activation: str, gy: Array = None, tangents: Views | None = None) -> None:
    features, units = inputs["w"].shape
    layer = kernels.DenseLayer(features, units, kernels.Nonlinearity(activation), inputs["b"] is not None)
    leading = inputs["x"].shape[:-1]
    time, batch = math.prod(leading[:-1]), math.prod(leading[-1:])
    x = inputs["x"].reshape(time, batch, layer.inputs)
    parameters, state = _packed(layer, inputs), _state(layer, x)
    y = out if gy is None and tangents is None else _blank(layer.output_size(time, batch), x)
    layer.forward(parameters, x, state, layer.output_view(y, time, batch))
    if gy is not None:
        gy, gx = gy.reshape(time, batch, layer.outputs), layer.input_view(out["x"], time, batch)
        layer.backward(parameters, x, state, gy, _state(layer, x), {n: out[n] for n in parameters}, gx)
    elif tangents is not None:
        vx, ry = layer.input_view(tangents["x"], time, batch), layer.output_view(out, time, batch)
        layer.r_pass(parameters, x, state, _packed(layer, tangents), vx, _state(layer, x), ry)


def _started(layer: Layer, x: Array, arrays: Mapping[str, Array]) -> Views:
    state = _state(layer, x)
    for name in "hc":
        state[name][0] = 0
        if arrays.get(f"{name}0") is not None:
            _fill(f"{name}0", state[name][0], arrays[f"{name}0"])
    return state


def lstm(
    out: Any,
    inputs: Views,
    activations: kernels.CellActivations,
    sequences: bool = True,
    with_state: bool = True,
    backwards: bool = False,
    gy: Any = None,
    tangents: Views | None = None,
) -> None:
    """The outputs are y, or its last step without `sequences`, and then the last h and c if `with_state`."""
    order = slice(None, None, -1 if backwards else 1)
    x, has = inputs["x"][order], {name for name, array in inputs.items() if array is not None}
    time, batch, features = x.shape
    layer = kernels.LstmLayer(features, inputs["w_h"].shape[1], activations, "b" in has, "peepholes" in has)
    parameters, state = _packed(layer, inputs), _started(layer, x, inputs)
    y = layer.output_view(_blank(layer.output_size(time, batch), x), time, batch)
    if gy is not None:
        layer.forward(parameters, x, state, y)
        upstream, *final = gy if with_state else (gy,)
        y[...] = 0
        _fill("gy", y if sequences else y[-1], upstream)
        deltas = _state(layer, x)
        deltas["h"][-1], deltas["c"][-1] = final or (0, 0)
        layer.backward(parameters, x, state, y, deltas, {n: out[n] for n in parameters}, out["x"][order])
        for name in has & {"h0", "c0"}:
            out[name][...] = deltas[name[0]][0]
        return
    first, *final = out if with_state else (out,)
    result = layer.output_view(first, time, batch) if sequences else y
    if tangents is None:
        layer.forward(parameters, x, state, result)
    else:
        layer.forward(parameters, x, state, y)
        r_state = _started(layer, x, tangents)
        layer.r_pass(parameters, x, state, _packed(layer, tangents), tangents["x"][order], r_state, result)
        state = r_state
    if not sequences:
        first[...] = y[-1]
    for buffer, name in zip(final, "hc"):
        buffer[...] = state[name][-1]
