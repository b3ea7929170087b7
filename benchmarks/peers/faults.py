"""Faulty kernels: each is a correct version with one method replaced by a mistake that real kernels make."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import numpy as np
from correct import CORRECT, A, dot, sigmoid, taps

# By "op" for a correct version, and "op.fault" for the others.
KERNELS: dict[str, Any] = dict(CORRECT)


def fault(op: str, name: str, **methods: Callable[..., Any]) -> None:
    KERNELS[f"{op}.{name}"] = type(name, (CORRECT[op],), methods)


def as_dense(x: A) -> A:
    """Reads Fortran order as C order."""
    return x.ravel("K").reshape(x.shape)


def stored_sum(self: A, x: A) -> A:
    return x.astype(self.dtype).cumsum(-1, dtype=self.dtype)[..., -1:]


def exp_shifted(x: A) -> A:
    return np.exp(x - x.max(-1, keepdims=True))


def normalized(e: A) -> A:
    return e / e.sum(-1, keepdims=True)


def tf32(x: A) -> A:
    return (x.copy().view(np.int32) & -8192).view(np.float32) if x.dtype == np.float32 else x


def in_whole_tiles(n: int, tile: int) -> A:
    """Less than one tile takes the scalar path, which is right."""
    return np.arange(n) < (n // tile * tile or n)


def masked_in_place(self: A, x: A, gy: A) -> A:
    if not gy.flags.writeable or 0 in gy.strides:
        gy = gy.copy()
    gy *= x > 0
    return [gy]


def half_square(self: A, x: A) -> A:
    square = (x * x).astype(self.dtype).astype(x.dtype)
    return np.tanh(self.C * x * (1 + self.K * square)), self.C * (1 + 3 * self.K * square)


def packed_once(self: A, x: A, w: A, packed: dict[Any, A] = {}) -> A:  # noqa: B006
    """The packed weights are kept by address, with a reference so that the address is not used again."""
    key = w.ctypes.data, w.shape, w.strides, w.dtype
    return x @ packed.setdefault(key, (w, w.copy()))[1]


def assigned(self: A, x: A, at: A, gy: A) -> A:
    gx = np.zeros(x.shape, x.dtype)
    gx[at] = gy
    return [gx]


def one_pass(self: A, x: A) -> A:
    return np.sqrt(np.maximum((x * x).mean(-1, keepdims=True) - x.mean(-1, keepdims=True) ** 2, 0) + 1e-5)


fault("relu", "mask_ignores_sign", slope=lambda self, x: x != 0)
fault(
    "relu",
    "vector_tail_skipped",
    forward=lambda self, x: np.where(in_whole_tiles(x.shape[-1], 16), np.maximum(x, 0), x),
)
fault("relu", "overwrites_upstream_gradient", backward=masked_in_place)
fault("elu", "mask_times_overflow", slope=lambda self, x: (x > 0) + (x <= 0) * np.exp(x))
fault("softplus", "exp_overflows", forward=lambda self, x: np.log1p(np.exp(self.beta * x)) / self.beta)
fault("softplus", "gradient_ignores_beta", slope=lambda self, x: sigmoid(x))
fault(
    "softplus",
    "second_derivative_overflows",
    bend=lambda self, x: self.beta * (e := np.exp(self.beta * x)) / (1 + e) ** 2,
)
fault("sigmoid", "float32_inside_float64", forward=lambda self, x: sigmoid(x.astype(np.float32)))
fault("sigmoid", "saved_output_detached", bend=lambda self, x: 0)
fault("sigmoid", "upstream_strides_ignored", backward=lambda self, x, gy: [as_dense(gy) * self.slope(x)])
fault(
    "gelu",
    "constant_cut_short_in_gradient",
    inner=lambda self, x: (np.tanh(self.C * (x + 0.0447 * x**3)), self.C * (1 + 0.1341 * x * x)),
)
fault("gelu", "gradient_overflows_in_float16", inner=half_square)
fault("softmax", "no_shift", forward=lambda self, x: normalized(np.exp(x)))
fault(
    "softmax",
    "maximum_starts_at_zero",
    forward=lambda self, x: normalized(np.exp(x - x.max(-1, keepdims=True, initial=0))),
)
fault(
    "softmax", "only_diagonal_gradient", backward=lambda self, x, gy: [gy * (y := self.forward(x)) * (1 - y)]
)
fault(
    "softmax",
    "float16_accumulator",
    forward=lambda self, x: exp_shifted(x) / stored_sum(self, exp_shifted(x)),
)
fault("softmax", "input_strides_ignored", forward=lambda self, x: normalized(exp_shifted(as_dense(x))))
fault("layer_norm", "one_pass_variance", sigma=one_pass)
fault("layer_norm", "epsilon_outside_root", sigma=lambda self, x: x.std(-1, keepdims=True) + 1e-5)
fault(
    "layer_norm",
    "variance_held_constant",
    backward=lambda self, x, gy: [(gy - gy.mean(-1, keepdims=True)) / self.sigma(x)],
)
fault(
    "layer_norm",
    "second_order_term_lost",
    double_backward=lambda self, x, gy, v: [
        -dot(v, self.backward(x, gy)[0]) * self.forward(x) / (x.shape[-1] * self.sigma(x)),
        *self.backward(x, v),
    ],
)
fault("mean", "float16_accumulator", forward=lambda self, x: stored_sum(self, x)[..., 0] / x.shape[-1])
fault("max", "starts_at_zero", forward=lambda self, x: x.max(-1, initial=0))
fault("max", "starts_at_minus_1e8", forward=lambda self, x: x.max(-1, initial=-1e8))
fault(
    "prod",
    "gradient_by_division",
    backward=lambda self, x, gy: [np.where(x == 0, 0, (gy * x.prod(-1))[:, None] / x)],
)
fault("cumsum", "gradient_not_reversed", backward=lambda self, x, gy: [gy.cumsum(-1)])
fault("scale", "broadcast_averaged", backward=lambda self, x, w, gy: [gy * w, (gy * x).mean(0)])
fault(
    "scale", "mixed_term_lost", double_backward=lambda self, x, w, gy, vx, vw: [0 * x, 0 * w, vx * w + x * vw]
)
fault("matmul", "tf32_inputs", forward=lambda self, x, w: tf32(x) @ tf32(w))
fault("matmul", "last_tile_dropped", forward=lambda self, x, w: (x * in_whole_tiles(len(w), 32)) @ w)
fault("matmul", "transposed_weights_misread", forward=lambda self, x, w: x @ as_dense(w))
fault("matmul", "stale_packed_weights", forward=packed_once)
fault("conv1d", "border_repeated", forward=lambda self, x, w: (taps(x, "edge") * w).sum(-1))
fault(
    "conv1d",
    "gradient_filter_not_flipped",
    backward=lambda self, x, w, gy: [(taps(gy) * w).sum(-1), (taps(x) * gy[..., None]).sum((0, 1))],
)
fault(
    "conv1d",
    "weight_gradient_one_short",
    backward=lambda self, x, w, gy: [
        (taps(gy) * w[::-1]).sum(-1),
        (taps(x) * gy[..., None])[:, :-1].sum((0, 1)),
    ],
)
fault("embedding", "repeated_indices_overwrite", backward=assigned)
