"""Correct kernels in NumPy, each with hand-derived first and second derivatives.

`backward` gives a gradient for each float input.
`double_backward` gives the gradient of Σ⟨gx, v⟩ in each, then in gy.
"""

from __future__ import annotations

from typing import Any

import numpy as np

A = Any


class Kernel:
    """`dtype` is the call's. As on a GPU, float16 is stored and float32 computed."""

    def __init__(self, dtype: A, **params: A) -> None:
        self.dtype = np.dtype(dtype)
        vars(self).update(params)

    def __call__(self, check: str, *arrays: A) -> A:
        arrays = [x.astype(np.float32) if x.dtype == np.float16 else x for x in map(np.asarray, arrays)]
        with np.errstate(all="ignore"):
            found = getattr(self, check)(*arrays)
            return [np.array(y, self.dtype) for y in ([found] if check == "forward" else found)]


class Elementwise(Kernel):
    def backward(self, x: A, gy: A) -> A:
        return [gy * self.slope(x)]

    def double_backward(self, x: A, gy: A, v: A) -> A:
        return [gy * v * self.bend(x), v * self.slope(x)]


def sigmoid(x: A) -> A:
    return np.exp(np.minimum(x, 0)) / (1 + np.exp(-abs(x)))


def dot(a: A, b: A) -> A:
    return (a * b).sum(-1, keepdims=True)


class Relu(Elementwise):
    def forward(self, x: A) -> A:
        return np.maximum(x, 0)

    def slope(self, x: A) -> A:
        return x > 0

    def bend(self, x: A) -> A:
        return 0


class Elu(Elementwise):
    def forward(self, x: A) -> A:
        return np.where(x > 0, x, np.expm1(x))

    def slope(self, x: A) -> A:
        return np.where(x > 0, 1, np.exp(x))

    def bend(self, x: A) -> A:
        return np.where(x > 0, 0, np.exp(x))


class Softplus(Elementwise):
    def forward(self, x: A) -> A:
        return np.maximum(x, 0) + np.log1p(np.exp(-abs(self.beta * x))) / self.beta

    def slope(self, x: A) -> A:
        return sigmoid(self.beta * x)

    def bend(self, x: A) -> A:
        return self.beta * sigmoid(self.beta * x) * sigmoid(-self.beta * x)


class Sigmoid(Elementwise):
    def forward(self, x: A) -> A:
        return sigmoid(x)

    def slope(self, x: A) -> A:
        return sigmoid(x) * (1 - sigmoid(x))

    def bend(self, x: A) -> A:
        return sigmoid(x) * (1 - sigmoid(x)) * (1 - 2 * sigmoid(x))


class Gelu(Elementwise):
    C, K = 0.7978845608028654, 0.044715

    def forward(self, x: A) -> A:
        return 0.5 * x * (1 + np.tanh(Gelu.C * (x + Gelu.K * x**3)))

    def inner(self, x: A) -> A:
        return np.tanh(self.C * (x + self.K * x**3)), self.C * (1 + 3 * self.K * x * x)

    def slope(self, x: A) -> A:
        t, du = self.inner(x)
        return 0.5 * (1 + t) + 0.5 * (1 - t * t) * x * du

    def bend(self, x: A) -> A:
        t, du = self.inner(x)
        return (1 - t * t) * du - (1 - t * t) * x * t * du * du + (1 - t * t) * 3 * self.C * self.K * x * x


class Softmax(Kernel):
    def forward(self, x: A) -> A:
        e = np.exp(x - x.max(-1, keepdims=True))
        return e / e.sum(-1, keepdims=True)

    def backward(self, x: A, gy: A) -> A:
        y = self.forward(x)
        return [y * (gy - dot(gy, y))]

    def double_backward(self, x: A, gy: A, v: A) -> A:
        y = self.forward(x)
        both = (gy - dot(gy, y)) * (v - dot(v, y))
        return [y * (both - dot(both, y)), y * (v - dot(v, y))]


class LayerNorm(Kernel):
    def sigma(self, x: A) -> A:
        return np.sqrt(x.var(-1, keepdims=True) + 1e-5)

    def forward(self, x: A) -> A:
        return (x - x.mean(-1, keepdims=True)) / self.sigma(x)

    def backward(self, x: A, gy: A) -> A:
        y = self.forward(x)
        return [(gy - gy.mean(-1, keepdims=True) - y * dot(gy, y) / x.shape[-1]) / self.sigma(x)]

    def double_backward(self, x: A, gy: A, v: A) -> A:
        y, (jg,), (jv,) = self.forward(x), self.backward(x, gy), self.backward(x, v)
        return [-(dot(v, jg) * y + dot(gy, y) * jv + dot(v, y) * jg) / (x.shape[-1] * self.sigma(x)), jv]


class Linear(Kernel):
    def double_backward(self, x: A, *rest: A) -> A:
        *constants, _, v = rest
        return [np.zeros_like(x), self.forward(v, *constants)]


class Mean(Linear):
    def forward(self, x: A) -> A:
        return x.mean(-1)

    def backward(self, x: A, gy: A) -> A:
        return [np.broadcast_to(gy[..., None] / x.shape[-1], x.shape)]


class Cumsum(Linear):
    def forward(self, x: A) -> A:
        return x.cumsum(-1)

    def backward(self, x: A, gy: A) -> A:
        return [gy[..., ::-1].cumsum(-1)[..., ::-1]]


class Embedding(Linear):
    def forward(self, x: A, at: A) -> A:
        return x[at]

    def backward(self, x: A, at: A, gy: A) -> A:
        gx = np.zeros(x.shape, x.dtype)
        np.add.at(gx, at, gy)
        return [gx]


class Max(Kernel):
    def forward(self, x: A) -> A:
        return x.max(-1)

    def backward(self, x: A, gy: A) -> A:
        return [gy[..., None] * (np.arange(x.shape[-1]) == x.argmax(-1)[..., None])]

    def double_backward(self, x: A, gy: A, v: A) -> A:
        return [np.zeros_like(x), np.take_along_axis(v, x.argmax(-1)[..., None], -1)[..., 0]]


class Prod(Kernel):
    def forward(self, x: A) -> A:
        return x.prod(-1)

    def backward(self, x: A, gy: A) -> A:
        return [gy[:, None] * np.where(np.eye(4, dtype=bool), 1, x[:, None]).prod(-1)]

    def double_backward(self, x: A, gy: A, v: A) -> A:
        same = np.eye(4, dtype=bool)
        pairs = np.where(same[:, None] | same, 1, x[:, None, None]).prod(-1) * ~same
        slopes = np.where(same, 1, x[:, None]).prod(-1)
        return [gy[:, None] * (pairs * v[:, None]).sum(-1), (slopes * v).sum(-1)]


class Bilinear(Kernel):
    def double_backward(self, x: A, w: A, gy: A, vx: A, vw: A) -> A:
        return [*self.backward(vx, vw, gy), self.forward(vx, w) + self.forward(x, vw)]


class Scale(Bilinear):
    def forward(self, x: A, w: A) -> A:
        return x * w

    def backward(self, x: A, w: A, gy: A) -> A:
        return [gy * w, (gy * x).sum(0)]


class Matmul(Bilinear):
    def forward(self, x: A, w: A) -> A:
        return x @ w

    def backward(self, x: A, w: A, gy: A) -> A:
        return [gy @ w.T, x.T @ gy]


def taps(x: A, mode: str = "constant") -> A:
    padded = np.pad(x, [(0, 0), (1, 1)], mode)
    return np.stack([padded[:, :-2], padded[:, 1:-1], padded[:, 2:]], -1)


class Conv1d(Bilinear):
    def forward(self, x: A, w: A) -> A:
        return (taps(x) * w).sum(-1)

    def backward(self, x: A, w: A, gy: A) -> A:
        return [(taps(gy) * w[::-1]).sum(-1), (taps(x) * gy[..., None]).sum((0, 1))]


CORRECT = {
    "layer_norm": LayerNorm,
    **{k.__name__.lower(): k for k in (Relu, Elu, Softplus, Sigmoid, Gelu, Softmax, Mean, Max, Prod, Cumsum)},
    **{k.__name__.lower(): k for k in (Scale, Matmul, Conv1d, Embedding)},
}
