"""torch.testing.assert_close, gradcheck and gradgradcheck, with their default tolerances."""

from functools import partial
from typing import Any

import numpy as np
import torch
import trials
from torch.autograd.gradcheck import GradcheckError, gradcheck, gradgradcheck

# Slow mode builds the whole Jacobian, so larger inputs get fast mode.
SLOW_LIMIT = 100


def run(kernel: Any, check: str, *tensors: Any) -> tuple[Any, ...]:
    return tuple(map(torch.from_numpy, kernel(check, *(t.detach().numpy() for t in tensors))))


class Op(torch.autograd.Function):
    @staticmethod
    def forward(ctx: Any, kernel: Any, *xs: Any) -> Any:
        ctx.kernel = kernel
        ctx.save_for_backward(*xs)
        return run(kernel, "forward", *xs)[0]

    @staticmethod
    def backward(ctx: Any, gy: Any) -> Any:
        gxs = Gradient.apply(ctx.kernel, *ctx.saved_tensors, gy)
        return None, *gxs, *[None] * (len(ctx.saved_tensors) - len(gxs))


class Gradient(torch.autograd.Function):
    @staticmethod
    def forward(ctx: Any, kernel: Any, *arguments: Any) -> Any:
        ctx.kernel = kernel
        ctx.save_for_backward(*arguments)
        return run(kernel, "backward", *arguments)

    @staticmethod
    def backward(ctx: Any, *vs: Any) -> Any:
        *hxs, in_gy = run(ctx.kernel, "double_backward", *ctx.saved_tensors, *vs)
        return None, *hxs, *[None] * (len(ctx.saved_tensors) - 1 - len(hxs)), in_gy


def tensor(packed: Any) -> Any:
    values = trials.array(packed)
    # PyTorch has no negative strides.
    found = torch.from_numpy(values.copy() if min(values.strides, default=0) < 0 else values)
    return found.requires_grad_(found.is_floating_point())


def values(kernel: Any, trial: Any) -> None:
    (actual,) = kernel("forward", *map(trials.array, trial["inputs"]))
    expected = trials.array(trial["expected"])
    torch.testing.assert_close(torch.from_numpy(np.array(actual)), torch.from_numpy(expected), equal_nan=True)


def derivatives(kernel: Any, trial: Any, fast: bool) -> None:
    torch.manual_seed(0)
    xs, f = tuple(map(tensor, trial["inputs"])), partial(Op.apply, kernel)
    fast = fast or sum(x.numel() for x in xs) > SLOW_LIMIT
    gradcheck(f, xs, fast_mode=fast)
    gradgradcheck(f, xs, tensor(trial["gy"]), fast_mode=fast)


if __name__ == "__main__":
    torch.set_num_threads(1)
    trials.main({"assert_close": values}, "forward")
    modes = {
        "gradcheck slow": partial(derivatives, fast=False),
        "gradcheck fast": partial(derivatives, fast=True),
    }
    trials.main(modes, "derivatives", (GradcheckError,))
