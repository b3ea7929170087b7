"""Dense and LSTM layers on buffers that the caller owns, with explicit backward passes and R-passes.

Inputs and outputs are (time, batch, feature), and results overwrite their buffers. A layer computes in its
state's dtype. `backward` and `r_pass` read the state that `forward` left, and do not run it again; each
has a second state of the same size to work in.
"""

from dataclasses import dataclass, field

import numpy as np

from opconform.kernels.arithmetic import affine, as_matrix
from opconform.kernels.arrays import Array
from opconform.kernels.buffers import Layer, Layout, Views
from opconform.kernels.engine import engine_for
from opconform.kernels.lstm_state import LstmState, by_gate
from opconform.kernels.nonlinearity import CellActivations, Nonlinearity
from opconform.kernels.recurrent import cell_backward
from opconform.kernels.tape import sum_to


def _like(state: Array, a: Array) -> Array:
    return a.astype(state.dtype, copy=False)


def _all_like(state: Array, views: Views) -> dict[str, Array]:
    return {name: _like(state, a) for name, a in views.items()}


@dataclass(frozen=True)
class DenseLayer(Layer):
    activation: Nonlinearity = field(default=Nonlinearity("linear"))
    bias: bool = True

    def parameter_layout(self) -> Layout:
        return {"w": (self.inputs, self.outputs)} | ({"b": (self.outputs,)} if self.bias else {})

    def state_layout(self, time: int, batch: int) -> Layout:
        return {"y": (time, batch, self.outputs)}

    @np.errstate(all="ignore")
    def forward(self, parameters: Views, x: Array, state: Views, y: Array) -> None:
        self.check([parameters], [state], [x], y)
        p = _all_like(state["y"], parameters)
        self.activation.write(affine(_like(state["y"], x), p["w"].T, p.get("b")), state["y"])
        y[...] = state["y"]

    @np.errstate(all="ignore")
    def backward(
        self, parameters: Views, x: Array, state: Views, gy: Array, deltas: Views, gradients: Views, gx: Array
    ) -> None:
        self.check([parameters, gradients], [state, deltas], [x, gx], gy)
        dz = deltas["y"]
        dz[...] = self.activation.chain(_like(dz, gy), state["y"])
        gx[...] = affine(dz, _like(dz, parameters["w"]), None)
        gradients["w"][...] = as_matrix(_like(dz, x)).T @ as_matrix(dz)
        if self.bias:
            gradients["b"][...] = sum_to(dz, dz.shape[2:])

    @np.errstate(all="ignore")
    def r_pass(
        self, parameters: Views, x: Array, state: Views, v: Views, vx: Array, r_state: Views, ry: Array
    ) -> None:
        """The derivative of y along the parameter direction v and the input direction vx."""
        self.check([parameters, v], [state, r_state], [x, vx], ry)
        r = r_state["y"]
        p, v = _all_like(r, parameters), _all_like(r, v)
        rz = affine(_like(r, x), v["w"].T, v.get("b")) + affine(_like(r, vx), p["w"].T, None)
        r[...] = self.activation.chain(rz, state["y"])
        ry[...] = r


@dataclass(frozen=True)
class LstmLayer(Layer):
    """Slice 0 of a state's `h` and `c` is the initial state, and slice t + 1 what step t leaves."""

    activations: CellActivations = field(default=CellActivations.named())
    bias: bool = True
    peepholes: bool = False

    def parameter_layout(self) -> Layout:
        cells = self.outputs
        return (
            {"w_x": (4 * cells, self.inputs), "w_h": (4 * cells, cells)}
            | ({"b": (4 * cells,)} if self.bias else {})
            | ({"peepholes": (3, cells)} if self.peepholes else {})
        )

    def state_layout(self, time: int, batch: int) -> Layout:
        return {
            "h": (time + 1, batch, self.outputs),
            "c": (time + 1, batch, self.outputs),
            "gates": (time, batch, 4 * self.outputs),
            "squashed": (time, batch, self.outputs),
        }

    @np.errstate(all="ignore")
    def forward(self, parameters: Views, x: Array, state: Views, y: Array) -> None:
        """The caller sets slice 0 of the state's h and c."""
        self.check([parameters], [state], [x], y)
        h = state["h"]
        p = _all_like(h, parameters)
        state["gates"][...] = affine(_like(h, x), p["w_x"], p.get("b"))
        engine_for(h).lstm_steps(LstmState(**state), p["w_h"], p.get("peepholes"), self.activations)
        y[...] = h[1:]

    @np.errstate(all="ignore")
    def backward(
        self, parameters: Views, x: Array, state: Views, gy: Array, deltas: Views, gradients: Views, gx: Array
    ) -> None:
        """The caller sets the last slice of the deltas' h and c; slice 0 gets the gradient of h0 and c0."""
        self.check([parameters, gradients], [state, deltas], [x, gx], gy)
        h, c, dh, dc, dz = state["h"], state["c"], deltas["h"], deltas["c"], deltas["gates"]
        p = _all_like(h, parameters)
        peepholes = list(p.get("peepholes", ()))
        for t in reversed(range(len(x))):
            outputs = (*by_gate(state["gates"][t]), c[t + 1], state["squashed"][t], h[t + 1])
            upstream = (0, 0, 0, 0, dc[t + 1], 0, dh[t + 1] + _like(h, gy[t]))
            parts, dc[t] = cell_backward(upstream, outputs, c[t], peepholes, self.activations)
            for target, part in zip(by_gate(dz[t]), parts):
                target[...] = part
            dh[t] = dz[t] @ p["w_h"]
        gx[...] = affine(dz, p["w_x"].T, None)
        gradients["w_x"][...] = as_matrix(dz).T @ as_matrix(_like(h, x))
        gradients["w_h"][...] = as_matrix(dz).T @ as_matrix(h[:-1])
        if self.bias:
            gradients["b"][...] = sum_to(dz, dz.shape[2:])
        if self.peepholes:
            zi, zf, _, zo = by_gate(as_matrix(dz))
            for target, z, seen in zip(gradients["peepholes"], (zi, zf, zo), (c[:-1], c[:-1], c[1:])):
                target[...] = sum_to(z * as_matrix(seen), target.shape)

    @np.errstate(all="ignore")
    def r_pass(
        self, parameters: Views, x: Array, state: Views, v: Views, vx: Array, r_state: Views, ry: Array
    ) -> None:
        """The derivative of y along v, vx, and the direction in slice 0 of r_state's h and c."""
        self.check([parameters, v], [state, r_state], [x, vx], ry)
        h, c, rh, rc, rz = state["h"], state["c"], r_state["h"], r_state["c"], r_state["gates"]
        p, v = _all_like(h, parameters), _all_like(h, v)
        gate, candidate, output = self.activations.gate, self.activations.candidate, self.activations.output
        # Three of the four products do not wait for the recurrence.
        rz[...] = affine(_like(h, x), v["w_x"], v.get("b"))
        rz += affine(_like(h, vx), p["w_x"], None)
        rz += affine(h[:-1], v["w_h"], None)

        def peep(row: int, t: int) -> Array:
            return p["peepholes"][row] * rc[t] + v["peepholes"][row] * c[t] if self.peepholes else 0

        for t, squashed in enumerate(state["squashed"]):
            i, f, g, o = by_gate(state["gates"][t])
            zi, zf, zg, zo = by_gate(rz[t] + rh[t] @ p["w_h"].T)
            ri, rf = gate.chain(zi + peep(0, t), i), gate.chain(zf + peep(1, t), f)
            rc[t + 1] = rf * c[t] + f * rc[t] + ri * g + i * candidate.chain(zg, g)
            rh[t + 1] = gate.chain(zo + peep(2, t + 1), o) * squashed + o * output.chain(rc[t + 1], squashed)
        ry[...] = rh[1:]
