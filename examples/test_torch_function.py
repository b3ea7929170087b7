"""SwiGLU as a torch.autograd.Function, whose backward pass overwrites its upstream gradient."""

import torch
import torch.nn.functional as F

import opconform


def plain_swiglu(gate, up):
    return F.silu(gate) * up


class SwiGlu(torch.autograd.Function):
    @staticmethod
    def forward(ctx, gate, up):
        ctx.save_for_backward(gate, up)
        return gate * torch.sigmoid(gate) * up

    @staticmethod
    def backward(ctx, gy):
        gate, up = ctx.saved_tensors
        sigmoid = torch.sigmoid(gate)
        g_gate = gy * up * sigmoid * (1 + gate * (1 - sigmoid))
        return g_gate, gy.mul_(gate * sigmoid)


class WrongSwiGlu(SwiGlu):
    @staticmethod
    def backward(ctx, gy):
        """It overwrites gy before its last use."""
        gate, up = ctx.saved_tensors
        sigmoid = torch.sigmoid(gate)
        g_up = gy.mul_(gate * sigmoid)
        return gy * up * sigmoid * (1 + gate * (1 - sigmoid)), g_up


def example():
    return torch.randn(8, 48, requires_grad=True), torch.randn(8, 48, requires_grad=True)


def test_the_right_kernel_conforms():
    opconform.assert_conforms(SwiGlu.apply, plain_swiglu, example(), mutates=["gy"])


def test_the_wrong_kernel_fails():
    report = opconform.check(WrongSwiGlu.apply, plain_swiglu, example(), mutates=["gy"])
    print(report)
    assert not report.ok
    assert "the gradient of gate is wrong" in str(report)
