"""Faulty 16-bit kernels: each is a fused one with one mistake."""

import functools
from collections.abc import Callable
from typing import Any

import torch
from narrow_correct import COMPOSED, FUSED, T

# By "op.fused" and "op.composed" for the correct versions, and "op.fault" for the others.
KERNELS = {f"{op}.fused": kernel.apply for op, kernel in FUSED.items()}
KERNELS |= {f"{op}.composed": function for op, function in COMPOSED.items()}
CORRECT = tuple(KERNELS)
TILE = 32


def fault(op: str, name: str, **members: Any) -> None:
    KERNELS[f"{op}.{name}"] = type(name, (FUSED[op],), members).apply


def wrong_output(op: str, name: str, spoil: Callable[[Any, T], T]) -> None:
    fault(op, name, forward=lambda self, *xs: spoil(self, FUSED[op].forward(self, *xs)))


def wrong_gradient(op: str, name: str, index: int, spoil: Callable[[Any, T], T]) -> None:
    def backward(self: Any, *arguments: T) -> T:
        gxs = FUSED[op].backward(self, *arguments)
        gxs[index] = spoil(self, gxs[index])
        return gxs

    fault(op, name, backward=backward)


def plus_8u(self: Any, x: T) -> T:
    return x * (1 + 4 * torch.finfo(self.dtype).eps)


def last_row_plus_8u(self: Any, x: T) -> T:
    return torch.cat([x[:-1], plus_8u(self, x[-1:])])


def last_row_unwritten(self: Any, x: T) -> T:
    return torch.cat([x[:-1], 0 * x[-1:]])


def stored_sum(self: Any, terms: T) -> T:
    """Each partial sum is rounded to 16 bits."""
    return functools.reduce(lambda total, term: (total + term).to(self.dtype).float(), terms)


def stored_by_tiles(self: Any, x: T) -> T:
    """As where each block of rows adds its share to a 16-bit buffer."""
    return stored_sum(self, [tile.sum(0) for tile in x.split(TILE)])


def stored_row_sum(self: Any, x: T) -> T:
    return stored_by_tiles(self, x.T)[:, None]


def whole_tiles(x: T) -> T:
    """Less than one tile takes the scalar path, which is right."""
    return x[:, : x.shape[1] // TILE * TILE or None]


def sum_of_whole_tiles(self: Any, x: T) -> T:
    return whole_tiles(x).sum(-1, keepdim=True)


for op in FUSED:
    wrong_output(op, "output_8u_too_large", plus_8u)
    wrong_gradient(op, "dx_8u_too_large", 0, plus_8u)
for op in ("rms_norm", "layer_norm", "softmax", "cross_entropy"):
    fault(op, "remainder_columns_dropped", row_sum=sum_of_whole_tiles)
    fault(op, "row_sum_in_16_bits", row_sum=stored_row_sum)
for op in ("rms_norm", "layer_norm"):
    fault(op, "no_eps", eps=0.0)
    fault(op, "dw_summed_in_16_bits", column_sum=stored_sum)
    fault(op, "dw_tiles_added_in_16_bits", column_sum=stored_by_tiles)
    wrong_gradient(op, "dw_8u_too_large", 1, plus_8u)
wrong_gradient("rms_norm", "dw_5_percent_off", 1, lambda self, gw: 1.05 * gw)
wrong_gradient("rms_norm", "dw_missing", 1, lambda self, gw: None)
fault("rms_norm", "norm_term_halved", through_norm=0.5)
wrong_output("rms_norm", "last_row_8u_too_large", last_row_plus_8u)
fault("layer_norm", "mean_term_dropped", through_mean=0.0)
wrong_gradient("layer_norm", "last_row_of_dx_unwritten", 0, last_row_unwritten)
wrong_gradient("softmax", "zero_gradient", 0, lambda self, gx: 0 * gx)
fault("softmax", "sum_term_dropped", through_sum=0.0)
wrong_output("softmax", "last_row_unwritten", last_row_unwritten)
fault("cross_entropy", "softmax_term_halved", through_sum=0.5)
wrong_output("cross_entropy", "loss_plus_0_3", lambda self, y: y + 0.3)
fault("swiglu", "sigmoid_term_halved", through_sigmoid=0.5)
wrong_gradient("swiglu", "last_row_of_dx_8u_too_large", 0, last_row_plus_8u)
fault(
    "matmul", "remainder_columns_dropped", forward=lambda self, x, w: (x := whole_tiles(x)) @ w[: x.shape[1]]
)
fault(
    "matmul",
    "tiles_added_in_16_bits",
    forward=lambda self, x, w: stored_sum(self, map(torch.matmul, x.split(TILE, 1), w.split(TILE))),
)
