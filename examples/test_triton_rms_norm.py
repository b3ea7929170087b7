"""RMSNorm in Triton, forward and backward. Triton's interpreter runs it on the CPU."""

import os

os.environ["TRITON_INTERPRET"] = "1"  # Read when Triton is imported.

import torch
import triton
import triton.language as tl

import opconform

ROWS = 32  # For each program.


def plain_rms_norm(x, w, eps):
    return x * torch.rsqrt(x.pow(2).mean(-1, keepdim=True) + eps) * w


@triton.jit
def forward_kernel(X, W, Y, RSTD, m, n, divisor, eps, ROWS: tl.constexpr, BLOCK: tl.constexpr):
    rows, columns = tl.program_id(0) * ROWS + tl.arange(0, ROWS)[:, None], tl.arange(0, BLOCK)[None, :]
    places, inside = rows * n + columns, (rows < m) & (columns < n)
    x = tl.load(X + places, mask=inside, other=0.0)
    w = tl.load(W + columns, mask=columns < n, other=0.0)
    rstd = tl.rsqrt(tl.sum(x * x, 1)[:, None] / divisor + eps)
    tl.store(RSTD + rows, rstd, mask=rows < m)
    tl.store(Y + places, x * rstd * w, mask=inside)


@triton.jit
def backward_kernel(X, W, RSTD, GY, GX, GW, m, n, divisor, ROWS: tl.constexpr, BLOCK: tl.constexpr):
    rows, columns = tl.program_id(0) * ROWS + tl.arange(0, ROWS)[:, None], tl.arange(0, BLOCK)[None, :]
    places, inside = rows * n + columns, (rows < m) & (columns < n)
    rstd = tl.load(RSTD + rows, mask=rows < m, other=0.0)
    unit = tl.load(X + places, mask=inside, other=0.0) * rstd
    gy = tl.load(GY + places, mask=inside, other=0.0)
    scaled = gy * tl.load(W + columns, mask=columns < n, other=0.0)
    tl.store(GX + places, (scaled - unit * tl.sum(scaled * unit, 1)[:, None] / divisor) * rstd, mask=inside)
    tl.store(GW + places, gy * unit, mask=inside)


class RmsNorm(torch.autograd.Function):
    @staticmethod
    def forward(ctx, x, w, eps, divisor):
        x, w = x.contiguous(), w.contiguous()
        m, n = x.shape
        y, rstd = torch.empty_like(x), x.new_empty(m)
        grid, block = (triton.cdiv(m, ROWS),), triton.next_power_of_2(n)
        forward_kernel[grid](x, w, y, rstd, m, n, divisor, eps, ROWS, block)
        ctx.save_for_backward(x, w, rstd)
        ctx.divisor = divisor
        return y

    @staticmethod
    @torch.autograd.function.once_differentiable
    def backward(ctx, gy):
        x, w, rstd = ctx.saved_tensors
        m, n = x.shape
        gx, gw = torch.empty_like(x), torch.empty_like(x)
        grid, block = (triton.cdiv(m, ROWS),), triton.next_power_of_2(n)
        backward_kernel[grid](x, w, rstd, gy.contiguous(), gx, gw, m, n, ctx.divisor, ROWS, block)
        return gx, gw.sum(0), None, None


def rms_norm(x, w, eps):
    return RmsNorm.apply(x, w, eps, len(w))


def wrong_rms_norm(x, w, eps):
    """It averages over the whole block, padding and all. A width of 64 has no padding."""
    return RmsNorm.apply(x, w, eps, triton.next_power_of_2(len(w)))


def example():
    return torch.randn(4, 64, requires_grad=True), torch.randn(64, requires_grad=True)


def test_the_right_kernel_conforms():
    opconform.assert_conforms(rms_norm, plain_rms_norm, example(), {"eps": 1e-6})


def test_the_wrong_kernel_fails():
    assert opconform.check(wrong_rms_norm, plain_rms_norm, example(), {"eps": 1e-6}, tier="example").ok
    report = opconform.check(wrong_rms_norm, plain_rms_norm, example(), {"eps": 1e-6})
    print(report)
    assert not report.ok
    assert "y is wrong" in str(report)
