"""Correct 16-bit kernels in PyTorch: fused, composed, and PyTorch's own."""

from collections.abc import Callable
from typing import Any

import torch
import torch.nn.functional as F

T = Any


class Fused:
    """Computes in float32, and rounds each result once. `backward` gives a gradient for each float input."""

    def __init__(self, dtype: torch.dtype) -> None:
        self.dtype = dtype

    @classmethod
    def apply(cls, *xs: T) -> T:
        return _Function.apply(cls(xs[0].dtype), *xs)

    def row_sum(self, x: T) -> T:
        return x.sum(-1, keepdim=True)

    def column_sum(self, x: T) -> T:
        return x.sum(0)

    def row_mean(self, x: T) -> T:
        return self.row_sum(x) / x.shape[-1]


class _Function(torch.autograd.Function):
    @staticmethod
    def forward(ctx: Any, kernel: Any, *xs: T) -> T:
        ctx.kernel = kernel
        ctx.save_for_backward(*xs)
        return kernel.forward(*map(_widened, xs)).to(kernel.dtype)

    @staticmethod
    def backward(ctx: Any, gy: T) -> T:
        xs = ctx.saved_tensors
        gxs = ctx.kernel.backward(*map(_widened, xs), gy.float())
        rounded = [gx if gx is None else gx.to(x.dtype) for gx, x in zip(gxs, xs)]
        return None, *rounded, *[None] * (len(xs) - len(gxs))


def _widened(x: T) -> T:
    return x.float() if x.is_floating_point() else x


class RmsNorm(Fused):
    eps = 1e-6
    # The weight of the gradient's term that comes through the norm.
    through_norm = 1.0

    def inverse(self, x: T) -> T:
        return torch.rsqrt(self.row_mean(x * x) + self.eps)

    def forward(self, x: T, w: T) -> T:
        return x * self.inverse(x) * w

    def backward(self, x: T, w: T, gy: T) -> T:
        unit, g = x * self.inverse(x), gy * w
        gx = (g - self.through_norm * unit * self.row_mean(g * unit)) * self.inverse(x)
        return [gx, self.column_sum(gy * unit)]


class LayerNorm(RmsNorm):
    eps = 1e-5
    through_mean = 1.0

    def forward(self, x: T, w: T, b: T) -> T:
        return super().forward(x - self.row_mean(x), w) + b

    def backward(self, x: T, w: T, b: T, gy: T) -> T:
        gx, gw = super().backward(x - self.row_mean(x), w, gy)
        return [gx - self.through_mean * self.row_mean(gx), gw, self.column_sum(gy)]


class Softmax(Fused):
    through_sum = 1.0

    def forward(self, x: T) -> T:
        e = torch.exp(x - x.amax(-1, keepdim=True))
        return e / self.row_sum(e)

    def backward(self, x: T, gy: T) -> T:
        y = Softmax.forward(self, x)
        return [y * (gy - self.through_sum * self.row_sum(gy * y))]


class CrossEntropy(Softmax):
    def forward(self, x: T, target: T) -> T:
        shifted = x - x.amax(-1, keepdim=True)
        return (self.row_sum(shifted.exp()).log() - shifted.gather(1, target[:, None])).mean()

    def backward(self, x: T, target: T, gy: T) -> T:
        return [(self.through_sum * super().forward(x) - F.one_hot(target, x.shape[1])) * gy / len(x)]


class SwiGlu(Fused):
    through_sigmoid = 1.0

    def forward(self, x: T, up: T) -> T:
        return F.silu(x) * up

    def backward(self, x: T, up: T, gy: T) -> T:
        slope = x.sigmoid() * (1 + self.through_sigmoid * x * (-x).sigmoid())
        return [gy * up * slope, gy * F.silu(x)]


class Matmul(Fused):
    def forward(self, x: T, w: T) -> T:
        return x @ w

    def backward(self, x: T, w: T, gy: T) -> T:
        return [gy @ w.T, x.T @ gy]


def _normalized(x: T, eps: float) -> T:
    return x * torch.rsqrt((x * x).mean(-1, keepdim=True) + eps)


def _softmax(x: T) -> T:
    e = torch.exp(x - x.detach().amax(-1, keepdim=True))
    return e / e.sum(-1, keepdim=True)


FUSED: dict[str, Any] = {
    "rms_norm": RmsNorm,
    "layer_norm": LayerNorm,
    "softmax": Softmax,
    "cross_entropy": CrossEntropy,
    "swiglu": SwiGlu,
    "matmul": Matmul,
}
# These round after every step. The norms take their statistics in float32, since squares overflow float16.
COMPOSED: dict[str, Callable[..., T]] = {
    "rms_norm": lambda x, w: (_normalized(x.float(), RmsNorm.eps).to(x.dtype) * w).to(x.dtype),
    "layer_norm": lambda x, w, b: F.layer_norm(x, w.shape) * w + b,
    "softmax": _softmax,
    "cross_entropy": lambda x, target: (x.logsumexp(1, True) - x.gather(1, target[:, None])).mean(),
    "swiglu": lambda x, up: x * x.sigmoid() * up,
    "matmul": lambda x, w: x[:, ::2] @ w[::2] + x[:, 1::2] @ w[1::2],
}
PLAIN: dict[str, Callable[..., T]] = {
    "rms_norm": lambda x, w: F.rms_norm(x, w.shape, w, RmsNorm.eps),
    "layer_norm": lambda x, w, b: F.layer_norm(x, w.shape, w, b),
    "softmax": lambda x: F.softmax(x, -1),
    "cross_entropy": F.cross_entropy,
    "swiglu": lambda x, up: F.silu(x) * up,
    "matmul": torch.matmul,
}
