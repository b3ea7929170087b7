"""The LSTM on the tape: one product for all the inputs, then one product and one fused cell a step."""

from collections.abc import Sequence

from opconform.kernels.arithmetic import affine
from opconform.kernels.arrays import Array, check_axes, check_shape, module_of
from opconform.kernels.engine import engine_for
from opconform.kernels.nonlinearity import CellActivations
from opconform.kernels.precision import widened
from opconform.kernels.shapes import concatenate, flip, reshape, split
from opconform.kernels.tape import Value, Values, record_all, sum_to, value

_STANDARD = CellActivations.named()


def by_gate(z: Array) -> Array:
    """A view of (batch, 4 · cell) as (4, batch, cell), in the order i, f, g, o."""
    return z.reshape(z.shape[0], 4, z.shape[1] // 4).swapaxes(0, 1)


def cell_backward(
    upstream: Values, outputs: Values, c_before: Value, peepholes: Values, activations: CellActivations
) -> tuple[list[Value], Value]:
    """From the gradients of (i, f, g, o, c, f(c), h) to those of the four summed inputs and of c_before.

    Only a second derivative has gradients in the gates, which the first one read; the rest pass 0.
    """
    i, f, g, o, _, squashed, _ = outputs
    di, df, dg, do, dc, dsquashed, dh = upstream
    zo = activations.gate.chain(do + dh * squashed, o)
    dc = dc + activations.output.chain(dsquashed + dh * o, squashed)
    if peepholes:
        dc = dc + zo * peepholes[2]
    zi = activations.gate.chain(di + dc * g, i)
    zf = activations.gate.chain(df + dc * c_before, f)
    zg = activations.candidate.chain(dg + dc * i, g)
    dc_before = dc * f
    if peepholes:
        dc_before = dc_before + zi * peepholes[0] + zf * peepholes[1]
    return [zi, zf, zg, zo], dc_before


def _cell(
    from_x: Value, from_h: Value, c_before: Value, peepholes: Value | None, activations: CellActivations
) -> tuple[Value, Value]:
    c_array = value(c_before)
    xp, shape = module_of(c_array), c_array.shape
    gates = xp.empty((4, *shape), c_array.dtype)
    c, squashed, h = (xp.empty(shape, c_array.dtype) for _ in range(3))
    summands = by_gate(value(from_x)), by_gate(value(from_h))
    engine_for(c).lstm_cell(*summands, c_array, value(peepholes), activations, (gates, c, squashed, h))

    def rule(gys: Values, ys: Values, needed: Sequence[bool]) -> Values:
        rows = () if peepholes is None else split(peepholes, (1, 1, 1), 0)
        dz, dc = cell_backward([0 if g is None else g for g in gys], ys, c_before, rows, activations)
        dpeepholes = None
        if needed[3]:
            seen = dz[0] * c_before, dz[1] * c_before, dz[3] * ys[4]
            dpeepholes = concatenate([sum_to(term, (1, shape[1])) for term in seen], 0)
        joined = concatenate(dz, 1)
        return joined, joined, dc, dpeepholes

    outputs = record_all((*gates, c, squashed, h), (from_x, from_h, c_before, peepholes), rule)
    return outputs[6], outputs[4]


@widened
def lstm(
    x: Value,
    /,
    w_x: Value,
    w_h: Value,
    b: Value | None = None,
    h0: Value | None = None,
    c0: Value | None = None,
    peepholes: Value | None = None,
    activations: CellActivations = _STANDARD,
    go_backwards: bool = False,
) -> tuple[Value, Value, Value]:
    """Every step's output, in processing order, and the last h and c.

    x is (time, batch, feature), w_x (4 · cell, feature) and w_h (4 · cell, cell), with the gates in the
    order i, f, g, o. Peepholes are (3, cell), for i, f and o: i and f see the old cell, o the new one.
    """
    check_axes("x", x, "time", "batch", "feature")
    check_axes("w_h", w_h, "4 · cell", "cell")
    (steps, batch, features), cells = x.shape, w_h.shape[1]
    if steps < 1:
        raise ValueError("an LSTM needs at least one time step")
    check_shape("w_x", w_x, (4 * cells, features))
    check_shape("w_h", w_h, (4 * cells, cells))
    check_shape("h0", h0, (batch, cells))
    check_shape("c0", c0, (batch, cells))
    check_shape("the peepholes", peepholes, (3, cells))
    h, c = (module_of(value(x)).zeros((batch, cells), x.dtype) if s is None else s for s in (h0, c0))
    projected = reshape(affine(flip(x, 0) if go_backwards else x, w_x, b), (steps * batch, 4 * cells))
    outputs = []
    for from_x in split(projected, [batch] * steps, 0):
        h, c = _cell(from_x, affine(h, w_h, None), c, peepholes, activations)
        outputs.append(h)
    return reshape(concatenate(outputs, 0), (steps, batch, cells)), h, c


def peephole_lstm(
    x: Value,
    /,
    w_x: Value,
    w_h: Value,
    peepholes: Value,
    b: Value | None = None,
    h0: Value | None = None,
    c0: Value | None = None,
    activations: CellActivations = _STANDARD,
) -> Value:
    return lstm(x, w_x, w_h, b, h0, c0, peepholes, activations)
