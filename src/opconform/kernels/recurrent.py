"""The LSTM on the tape: one product for all the inputs, then one product and one fused cell a step."""

from collections.abc import Sequence

from opconform.kernels.arithmetic import affine, as_matrix, product
from opconform.kernels.arrays import check_axes, check_shape, module_of
from opconform.kernels.engine import engine_for
from opconform.kernels.lstm_state import LstmState, by_gate
from opconform.kernels.nonlinearity import CellActivations
from opconform.kernels.precision import widened
from opconform.kernels.shapes import concatenate, flip, reshape, split, swap_last
from opconform.kernels.tape import Tensor, Value, Values, record_all, sum_to, value

_STANDARD = CellActivations.named()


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


def _record_step(
    state: LstmState, t: int, inputs: Values, activations: CellActivations
) -> tuple[Value, Value]:
    """Put a step that has been computed on the tape, and return its h and c."""
    _, h_before, c_before, w_h, peepholes = inputs

    def rule(gys: Values, ys: Values, needed: Sequence[bool]) -> Values:
        rows = () if peepholes is None else split(peepholes, (1, 1, 1), 0)
        dz, dc = cell_backward([0 if g is None else g for g in gys], ys, c_before, rows, activations)
        dpeepholes = None
        if needed[4]:
            seen = dz[0] * c_before, dz[1] * c_before, dz[3] * ys[4]
            dpeepholes = concatenate([sum_to(term, (1, w_h.shape[1])) for term in seen], 0)
        joined = concatenate(dz, 1)
        dh = product(joined, w_h) if needed[1] else None
        return joined, dh, dc, product(swap_last(joined), h_before) if needed[3] else None, dpeepholes

    outputs = (*by_gate(state.gates[t]), state.c[t + 1], state.squashed[t], state.h[t + 1])
    *_, c, _, h = record_all(outputs, inputs, rule)
    return h, c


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
    projected = affine(flip(x, 0) if go_backwards else x, w_x, b)
    hs, cs, squashed = (module_of(value(x)).empty((steps + n, batch, cells), x.dtype) for n in (1, 1, 0))
    hs[0], cs[0] = (0 if initial is None else value(initial) for initial in (h0, c0))
    # No rule reads the projection, so the gates may overwrite it.
    state = LstmState(hs, cs, value(projected), squashed)
    engine_for(hs).lstm_steps(state, value(w_h), value(peepholes), activations)
    if not any(isinstance(a, Tensor) for a in (projected, w_h, h0, c0, peepholes)):
        return hs[1:], hs[-1].copy(), cs[-1].copy()
    h, c, outputs = hs[0] if h0 is None else h0, cs[0] if c0 is None else c0, []
    for t, from_x in enumerate(split(as_matrix(projected), [batch] * steps, 0)):
        h, c = _record_step(state, t, (from_x, h, c, w_h, peepholes), activations)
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
