"""chainer.gradient_check's check_backward and check_double_backward, with their default tolerances."""

import contextlib
from typing import Any

import chainer
import numpy as np
import trials
from chainer import gradient_check


class Node(chainer.FunctionNode):
    """One order of a kernel. Its own backward is the next."""

    def __init__(self, kernel: Any, constants: list[Any], count: int, order: int = 0) -> None:
        self.kernel, self.constants, self.count, self.order = kernel, constants, count, order

    def forward(self, inputs: Any) -> Any:
        self.retain_inputs(range(len(inputs)))
        check = ("forward", "backward", "double_backward")[self.order]
        return tuple(self.kernel(check, *inputs[: self.count], *self.constants, *inputs[self.count :]))

    def backward(self, indexes: Any, gys: Any) -> Any:
        following = Node(self.kernel, self.constants, self.count, self.order + 1)
        return following.apply((*self.get_retained_inputs(), *gys))


def derivatives(kernel: Any, trial: Any) -> None:
    given = [trials.array(packed) for packed in trial["inputs"]]
    xs, constants = ([x for x in given if (x.dtype.kind == "f") is wanted] for wanted in (True, False))

    def f(*variables: Any) -> Any:
        return Node(kernel, constants, len(xs)).apply(variables)[0]

    vs = [np.random.uniform(-1, 1, x.shape) for x in xs]
    with contextlib.suppress(gradient_check.NondifferentiableError):
        gradient_check.check_backward(f, xs, trials.array(trial["gy"]), detect_nondifferentiable=True)
        gradient_check.check_double_backward(
            f, xs, trials.array(trial["gy"]), vs, detect_nondifferentiable=True
        )


if __name__ == "__main__":
    trials.main({"gradient_check": derivatives}, "derivatives")
